//! Draws a preview over the 2D view.

use godot::classes::{CollisionObject2D, Control};
use godot::prelude::*;
use motion::DVec2;

use super::drag::Handle;
use super::label_layout::LabelLayout;
use super::preview::JumpArc;
use super::preview_view::PreviewView;

const FULL_JUMP_COLOR: Color = Color::from_rgb(1.0, 0.8, 0.3);
const TAP_COLOR: Color = Color::from_rgb(0.45, 0.85, 1.0);
const AIR_JUMP_COLOR: Color = Color::from_rgb(0.9, 0.6, 1.0);
const LANDING_COLOR: Color = Color::from_rgb(0.55, 0.95, 0.6);
/// Drawn under every line, for contrast on a bright level.
const OUTLINE_COLOR: Color = Color::from_rgba(0.07, 0.08, 0.11, 0.6);
/// In unscaled editor pixels.
const HANDLE_RADIUS: f32 = 5.5;
/// A landing within this distance of the unobstructed one has no label, in level pixels.
const LANDING_TOLERANCE: f64 = 1.0;

pub struct PreviewRenderer<'a> {
    pub canvas: Gd<Control>,
    pub view: PreviewView<'a>,
}

impl PreviewRenderer<'_> {
    pub fn draw_preview(&mut self, body: &Gd<CollisionObject2D>, highlighted: Option<Handle>) {
        let preview = self.view.preview;
        let apex_base = preview.apex.with_y(0.0);
        self.draw_dashes(&[DVec2::ZERO, preview.reach], Color::WHITE.with_alpha(0.35));
        self.draw_dashes(&[apex_base, preview.apex], Color::WHITE.with_alpha(0.35));
        self.draw_dashes(&preview.unobstructed_arc.points, FULL_JUMP_COLOR.with_alpha(0.7));
        if let Some(tap) = &preview.tap_arc {
            self.draw_arc(tap, 0, TAP_COLOR, 1.5);
        }
        if let Some(air_jump_arc) = &preview.air_jump_arc {
            self.draw_body_shapes(body, air_jump_arc, AIR_JUMP_COLOR);
            self.draw_arc(air_jump_arc, air_jump_arc.air_jump_indices[0], AIR_JUMP_COLOR, 1.5);
        }
        self.draw_body_shapes(body, &preview.full_arc, LANDING_COLOR);
        self.draw_arc(&preview.full_arc, 0, FULL_JUMP_COLOR, 2.0);
        self.draw_marker(self.view.to_screen(DVec2::ZERO), 3.0, FULL_JUMP_COLOR);
        if preview.full_arc.landing_time.is_some() {
            self.draw_marker(self.view.to_screen(preview.full_arc.get_last_point()), 3.5, LANDING_COLOR);
        }
        self.draw_labels();
        for (handle, position) in self.view.get_handles() {
            let is_highlighted = highlighted == Some(handle);
            let radius = if is_highlighted { HANDLE_RADIUS + 1.5 } else { HANDLE_RADIUS };
            self.draw_marker(position, radius, Color::WHITE);
            self.draw_disc(position, radius - 2.0, if is_highlighted { Color::WHITE } else { FULL_JUMP_COLOR });
        }
    }

    fn draw_labels(&self) -> Option<()> {
        let (view, preview) = (&self.view, self.view.preview);
        let mut labels = LabelLayout::new(self.canvas.clone(), view.scale)?;
        let take_off = view.to_screen(DVec2::ZERO);
        let to_screen_direction =
            |direction: DVec2| (view.to_screen(direction * preview.apex.y) - take_off).try_normalized();
        let (up, forward) = (to_screen_direction(DVec2::Y)?, to_screen_direction(DVec2::X * preview.reach.x.signum())?);
        let [apex, reach] = [preview.apex, preview.reach].map(|point| view.to_screen(point));
        for position in [apex, reach] {
            labels.reserve_area(Rect2::new(position, Vector2::ZERO).grow(HANDLE_RADIUS * view.scale));
        }

        // These two labels are drawn while any part of the jump is visible, at any zoom.
        if Rect2::new(take_off, Vector2::ZERO).expand(apex).expand(reach).intersects(labels.get_visible_area()) {
            let height = format!("{} px high · {:.2} s", format_pixels(preview.apex.y), preview.rise_time);
            let behind = (up - forward).normalized();
            labels.draw_label(
                &height,
                FULL_JUMP_COLOR,
                apex,
                &[if preview.air_jump_arc.is_some() { behind } else { up }, -forward, forward, -up],
            );
            let distance = format!("{} px far · {:.2} s", format_pixels(preview.reach.x.abs()), preview.flight_time);
            labels.draw_label(&distance, FULL_JUMP_COLOR, reach, &[-up, forward, -forward, up]);
        }
        if view.get_handles().is_empty() {
            return None;
        }
        let mut draw_if_visible = |text: String, color, point, directions: &[Vector2]| {
            if labels.get_visible_area().contains_point(view.to_screen(point)) {
                labels.draw_label(&text, color, view.to_screen(point), directions);
            }
        };
        if preview.full_arc.get_last_point().distance(preview.reach) > LANDING_TOLERANCE {
            draw_if_visible(
                format_landing(&preview.full_arc),
                LANDING_COLOR,
                preview.full_arc.get_last_point(),
                &[-up, forward, -forward],
            );
        }
        if let Some(air_jump_arc) = &preview.air_jump_arc {
            let count = air_jump_arc.air_jump_indices.len();
            let plural = if count == 1 { "" } else { "s" };
            let text =
                format!("{count} air jump{plural}: {} px high", format_pixels(air_jump_arc.get_highest_point().y));
            draw_if_visible(text, AIR_JUMP_COLOR, air_jump_arc.get_highest_point(), &[up, forward]);
            draw_if_visible(
                format_landing(air_jump_arc),
                AIR_JUMP_COLOR,
                air_jump_arc.get_last_point(),
                &[-up, forward],
            );
        }
        if let Some(tap) = &preview.tap_arc {
            draw_if_visible(
                format!("tap: {} px", format_pixels(tap.get_highest_point().y)),
                TAP_COLOR,
                tap.get_highest_point(),
                &[(up + forward).normalized(), -up, forward, up],
            );
        }
        Some(())
    }

    fn draw_arc(&mut self, arc: &JumpArc, start_index: usize, color: Color, width: f32) {
        let points: PackedVector2Array =
            arc.points[start_index..].iter().map(|&point| self.view.to_screen(point)).collect();
        if points.len() < 2 {
            return;
        }
        for (color, width) in [(OUTLINE_COLOR, width + 2.0), (color, width)] {
            self.canvas.draw_polyline_ex(&points, color).width(width * self.view.scale).antialiased(true).done();
        }
        for &index in &arc.air_jump_indices {
            self.draw_marker(self.view.to_screen(arc.points[index]), 3.0, color);
        }
        if arc.landing_time.is_some() {
            self.draw_marker(self.view.to_screen(arc.get_last_point()), 2.5, color);
        }
    }

    /// Draws dashes of equal length on the screen along the polyline `points`.
    fn draw_dashes(&mut self, points: &[DVec2], color: Color) {
        /// Bounds the work when the view is zoomed far in.
        const MAX_DASH_COUNT: f32 = 2000.0;
        let points: Vec<Vector2> = points.iter().map(|&point| self.view.to_screen(point)).collect();
        let length: f32 = points.windows(2).map(|pair| pair[0].distance_to(pair[1])).sum();
        let stride = (5.0 * self.view.scale).max(length / MAX_DASH_COUNT);
        let (mut ends, mut offset) = (Vec::new(), 0.0);
        for pair in points.windows(2) {
            let span = pair[0].distance_to(pair[1]);
            while offset < span {
                ends.push(pair[0].lerp(pair[1], offset / span));
                offset += stride;
            }
            offset -= span;
        }
        let ends = PackedVector2Array::from(&ends[..ends.len() / 2 * 2]);
        if !ends.is_empty() {
            for (color, width) in [(OUTLINE_COLOR.with_alpha(0.3), 3.0), (color, 1.0)] {
                self.canvas.draw_multiline_ex(&ends, color).width(width * self.view.scale).antialiased(true).done();
            }
        }
    }

    /// Draws the shapes of `body` at the position where `arc` lands.
    fn draw_body_shapes(&mut self, body: &Gd<CollisionObject2D>, arc: &JumpArc, color: Color) {
        if arc.landing_time.is_none() {
            return;
        }
        let origin = self.view.to_screen(arc.get_last_point() - self.view.preview.feet_offset);
        let landing_transform =
            Transform2D { origin, ..self.view.get_global_to_screen() * body.get_global_transform() };
        let owners = body.clone().get_shape_owners();
        for owner in owners.as_slice().iter().map(|&id| id as u32).filter(|&id| !body.is_shape_owner_disabled(id)) {
            self.canvas.draw_set_transform_matrix(landing_transform * body.shape_owner_get_transform(owner));
            for index in 0..body.shape_owner_get_shape_count(owner) {
                if let Some(mut shape) = body.shape_owner_get_shape(owner, index) {
                    shape.draw(self.canvas.get_canvas_item(), color.with_alpha(0.25));
                }
            }
        }
        self.canvas.draw_set_transform_matrix(Transform2D::IDENTITY);
    }

    fn draw_marker(&mut self, position: Vector2, radius: f32, color: Color) {
        self.draw_disc(position, radius + 1.25, OUTLINE_COLOR);
        self.draw_disc(position, radius, color);
    }

    fn draw_disc(&mut self, position: Vector2, radius: f32, color: Color) {
        self.canvas.draw_circle_ex(position, radius * self.view.scale, color).antialiased(true).done();
    }
}

fn format_landing(arc: &JumpArc) -> String {
    let Some(time) = arc.landing_time else { return "no landing".into() };
    let DVec2 { x, y } = arc.get_last_point();
    let height_text = match y {
        0.5.. => format!(", {} px up", format_pixels(y)),
        ..-0.5 => format!(", {} px down", format_pixels(-y)),
        _ => String::new(),
    };
    format!("lands {} px far{height_text} · {time:.2} s", format_pixels(x.abs()))
}

fn format_pixels(length: f64) -> String {
    format!("{:.0}", length.max(0.0))
}
