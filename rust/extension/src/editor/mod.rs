//! The editor tools. Only the editor's library has them.

mod drag;
mod edited_scene;
mod grid;
mod label_layout;
mod plugin;
mod preset_bar;
mod preview;
mod preview_view;
pub mod property_visibility;
mod renderer;
mod start_position;
mod template;
pub mod warnings;
