//! Draws labels that have the same size at any zoom, and do not overlap.

use godot::classes::{Control, EditorInterface, Font, StyleBoxFlat};
use godot::prelude::*;

/// In unscaled editor pixels.
const PADDING: Vector2 = Vector2::new(6.0, 2.0);
const ANCHOR_GAP: f32 = 11.0;
const RULER_WIDTH: f32 = 20.0;
const BACKGROUND_COLOR: Color = Color::from_rgba(0.07, 0.08, 0.11, 0.85);

pub struct LabelLayout {
    canvas: Gd<Control>,
    font: Gd<Font>,
    font_size: i32,
    scale: f32,
    reserved_areas: Vec<Rect2>,
}

impl LabelLayout {
    pub fn new(canvas: Gd<Control>, scale: f32) -> Option<Self> {
        let theme = EditorInterface::singleton().get_editor_theme()?;
        let (font, font_size) =
            (theme.get_font("main", "EditorFonts")?, theme.get_font_size("main_size", "EditorFonts"));
        Some(Self { canvas, font, font_size, scale, reserved_areas: Vec::new() })
    }

    pub fn reserve_area(&mut self, area: Rect2) {
        self.reserved_areas.push(area);
    }

    /// Returns the view without its rulers.
    pub fn get_visible_area(&self) -> Rect2 {
        Rect2::from_position_end(Vector2::splat(RULER_WIDTH * self.scale), self.canvas.get_size())
    }

    /// Draws `text` inside the view, next to `anchor`, in the first of `directions` in which it overlaps
    /// no reserved area. Draws nothing if there is no such direction.
    pub fn draw_label(&mut self, text: &str, color: Color, anchor: Vector2, directions: &[Vector2]) {
        let padding = PADDING * self.scale;
        let size = self.font.get_string_size_ex(text).font_size(self.font_size).done() + padding * 2.0;
        let view = self.get_visible_area();
        let get_area = |direction: &Vector2| {
            let edge = *direction / direction.x.abs().max(direction.y.abs());
            let corner = anchor + *direction * ANCHOR_GAP * self.scale + (edge - Vector2::ONE) * size / 2.0;
            Rect2::new(corner.coord_min(view.end() - size).coord_max(view.position).round(), size)
        };
        let is_free = |area: &Rect2| !self.reserved_areas.iter().any(|other| other.intersects(*area));
        let Some(area) = directions.iter().map(get_area).find(is_free) else { return };
        self.reserved_areas.push(area.grow(self.scale));

        let mut background = StyleBoxFlat::new_gd();
        background.set_bg_color(BACKGROUND_COLOR);
        background.set_corner_radius_all((4.0 * self.scale) as i32);
        self.canvas.draw_style_box(&background, area);
        let ascent = self.font.get_ascent_ex().font_size(self.font_size).done();
        let baseline = area.position + padding + Vector2::DOWN * ascent;
        self.canvas.draw_string_ex(&self.font, baseline, text).font_size(self.font_size).modulate(color).done();
    }
}
