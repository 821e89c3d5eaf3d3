//! Detects that the keyboard is typing into a text control.

use std::cell::Cell;

use godot::classes::{DisplayServer, LineEdit, TextEdit, Viewport, Window};
use godot::prelude::*;

thread_local! {
    /// The latest result, with its frame and viewport. All characters in a viewport share it.
    static CACHE: Cell<Option<(u64, InstanceId, bool)>> = const { Cell::new(None) };
}

/// Whether an editable LineEdit or TextEdit has the focus in `node`'s viewport, in a viewport that
/// contains it, or in a focused window.
pub(super) fn is_typing(node: &Node, frame: u64) -> bool {
    let Some(viewport) = node.get_viewport() else { return false };
    let viewport_id = viewport.instance_id_unchecked();
    if let Some((.., result)) = CACHE.get().filter(|entry| (entry.0, entry.1) == (frame, viewport_id)) {
        return result;
    }
    let mut viewports = std::iter::successors(Some(viewport), |viewport| viewport.get_parent()?.get_viewport());
    let result = viewports.any(|viewport| has_text_focus(&viewport) || has_typing_subwindow(&viewport))
        || is_typing_in_native_window();
    CACHE.set(Some((frame, viewport_id, result)));
    result
}

fn has_text_focus(viewport: &Viewport) -> bool {
    viewport.gui_get_focus_owner().is_some_and(|control| {
        match_class! { control,
            line_edit @ LineEdit => line_edit.is_editable(),
            text_edit @ TextEdit => text_edit.is_editable(),
            _ => false,
        }
    })
}

fn has_typing_subwindow(viewport: &Viewport) -> bool {
    viewport.get_embedded_subwindows().iter_shared().any(|window| is_typing_in_window(&window))
}

fn is_typing_in_native_window() -> bool {
    let server = DisplayServer::singleton();
    !server.window_is_focused()
        && server.get_window_list().as_slice().iter().any(|&window_id| {
            let instance_id = server.window_get_attached_instance_id_ex().window_id(window_id).done();
            InstanceId::try_from_i64(instance_id as i64)
                .and_then(|id| Gd::<Window>::try_from_instance_id(id).ok())
                .is_some_and(|window| is_typing_in_window(&window))
        })
}

/// A window keeps its focused control while another window has the keyboard.
fn is_typing_in_window(window: &Window) -> bool {
    window.has_focus() && has_text_focus(window)
}
