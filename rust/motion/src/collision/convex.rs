//! Queries on a convex polygon that is inflated by a radius.
//!
//! One vertex makes a circle and two make a capsule or segment. A half-plane is one vertex whose
//! edge never ends.

use std::cmp::Ordering;

use glam::DVec2;

use super::bounds::Bounds;

/// Edges whose unit directions have a smaller cross product are parallel.
const PARALLEL_EPSILON: f64 = 1e-9;
/// Breaks an exact tie between two edges in favor of the more horizontal one, in px.
const TIE_BIAS: f64 = 1e-9;
/// An edge extends this far past its ends, in px, so that rounding does not decide between edge and arc.
const EDGE_EXTENSION: f64 = 1e-7;

/// A vertex and the edge that starts at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Vertex {
    pub point: DVec2,
    /// The edge's outward unit normal. Zero if the polygon has no edges.
    pub normal: DVec2,
    /// In a Minkowski sum, whether the edge is from the first operand.
    pub is_face: bool,
}

/// Returns the convex hull of `points` with positive winding, starting at the least `(y, x)`.
pub(super) fn compute_hull(mut points: Vec<DVec2>) -> Vec<Vertex> {
    points.sort_by(|a, b| (a.y + 0.0).total_cmp(&(b.y + 0.0)).then(a.x.total_cmp(&b.x)));
    points.dedup();
    let mut hull: Vec<DVec2> = Vec::with_capacity(points.len() + 1);
    // Andrew's monotone chain: the first pass builds the right side, and the second the left.
    for _ in 0..2 {
        let chain_start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[chain_start..]
                && (b - a).perp_dot(point - b) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        if points.len() == 1 {
            break;
        }
        hull.pop();
        points.reverse();
    }
    let next_points = hull.iter().cycle().skip(1);
    let to_vertex = |(&point, &next): (&DVec2, &DVec2)| {
        let direction = (next - point).normalize_or_zero();
        Vertex { point, normal: DVec2::new(direction.y, -direction.x) + 0.0, is_face: true }
    };
    hull.iter().zip(next_points).map(to_vertex).collect()
}

/// Appends the Minkowski sum of two results of [`compute_hull`], translated by `offset`, to `output`.
pub(super) fn append_minkowski_sum(first: &[Vertex], second: &[Vertex], offset: DVec2, output: &mut Vec<Vertex>) {
    let get_edge = |vertices: &[Vertex], index: usize| {
        vertices.get(index).map(|vertex| vertex.normal).filter(|_| vertices.len() > 1)
    };
    let get_point = |vertices: &[Vertex], index: usize| vertices.get(index).unwrap_or(&vertices[0]).point;
    let (mut first_index, mut second_index) = (0, 0);
    loop {
        let point = get_point(first, first_index) + get_point(second, second_index) + offset;
        let (order, normal) = match (get_edge(first, first_index), get_edge(second, second_index)) {
            (Some(a), Some(b)) => {
                let order = compare_edge_angles(a, b);
                (order, if order.is_le() { a } else { b })
            }
            (Some(a), None) => (Ordering::Less, a),
            (None, Some(b)) => (Ordering::Greater, b),
            (None, None) if first_index + second_index > 0 => return,
            (None, None) => return output.push(Vertex { point, normal: DVec2::ZERO, is_face: false }),
        };
        output.push(Vertex { point, normal, is_face: order.is_le() });
        first_index += usize::from(order.is_le());
        second_index += usize::from(order.is_ge());
    }
}

/// Orders two edges, given by their normals, by their angle from `+x` in `[0, 2π)`.
fn compare_edge_angles(first: DVec2, second: DVec2) -> Ordering {
    let is_past_half_turn = |normal: DVec2| normal.x < 0.0 || (normal.x == 0.0 && normal.y > 0.0);
    let cross = first.perp_dot(second);
    is_past_half_turn(first).cmp(&is_past_half_turn(second)).then(
        if cross.abs() < PARALLEL_EPSILON && first.dot(second) > 0.0 {
            Ordering::Equal
        } else {
            0f64.total_cmp(&cross)
        },
    )
}

/// A point on the surface of a [`Convex`].
#[derive(Clone, Copy, Debug)]
pub(super) struct SurfacePoint {
    /// From the query point. Negative inside.
    pub distance: f64,
    pub normal: DVec2,
    /// The [`Vertex::is_face`] of the edge, or `None` on the arc around a vertex.
    pub is_face: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Convex<'a> {
    pub vertices: &'a [Vertex],
    pub radius: f64,
    /// If false, `radius` only offsets the edges, and corners stay sharp.
    pub is_rounded: bool,
}

impl Convex<'_> {
    pub fn get_bounds(self) -> Bounds {
        let points = self.vertices.iter().map(|vertex| Bounds::from_point(vertex.point));
        points.fold(Bounds::EMPTY, Bounds::merge).grow(self.radius)
    }

    /// Returns the greatest coordinate of the shape along the unit vector `direction`.
    pub fn get_support(self, direction: DVec2) -> f64 {
        self.vertices.iter().map(|vertex| vertex.point.dot(direction)).fold(f64::NEG_INFINITY, f64::max) + self.radius
    }

    /// Returns the surface nearest to `point`. Beyond a sharp corner, the distance is to the
    /// farthest edge's line, which is a lower bound.
    pub fn find_nearest_surface(self, point: DVec2) -> SurfacePoint {
        let (mut farthest, mut farthest_key) = (&self.vertices[0], f64::NEG_INFINITY);
        for vertex in self.vertices {
            let key = vertex.normal.dot(point - vertex.point) - TIE_BIAS * vertex.normal.y;
            if key > farthest_key {
                (farthest, farthest_key) = (vertex, key);
            }
        }
        let distance = farthest.normal.dot(point - farthest.point);
        let on_edge =
            SurfacePoint { distance: distance - self.radius, normal: farthest.normal, is_face: Some(farthest.is_face) };
        if !self.is_rounded || (distance <= 0.0 && self.vertices.len() > 2) {
            return on_edge;
        }
        let (mut nearest_offset, mut nearest_length_squared) = (DVec2::ZERO, f64::INFINITY);
        for (vertex, length) in self.iterate_edges() {
            let offset = point - vertex.point;
            let (along, distance) = (offset.dot(vertex.normal.perp()), offset.dot(vertex.normal));
            if length > 0.0 && along > -EDGE_EXTENSION && along < length + EDGE_EXTENSION && distance >= 0.0 {
                let (normal, is_face) = (vertex.normal, Some(vertex.is_face));
                return SurfacePoint { distance: distance - self.radius, normal, is_face };
            }
            if offset.length_squared() < nearest_length_squared {
                (nearest_offset, nearest_length_squared) = (offset, offset.length_squared());
            }
        }
        let distance = nearest_length_squared.sqrt();
        let normal = if distance > 0.0 { nearest_offset / distance } else { DVec2::NEG_Y };
        SurfacePoint { distance: distance - self.radius, normal, is_face: None }
    }

    /// Returns where a ray first enters the shape after it is inflated by `inflation`. `origin` must
    /// be outside that shape, and `direction` is a unit vector.
    pub fn cast_ray(self, origin: DVec2, direction: DVec2, inflation: f64) -> Option<SurfacePoint> {
        let radius = self.radius + inflation;
        if self.is_rounded {
            self.cast_rounded(origin, direction, radius)
        } else {
            self.clip_ray(origin, direction, radius)
        }
    }

    fn clip_ray(self, origin: DVec2, direction: DVec2, offset: f64) -> Option<SurfacePoint> {
        let (mut entry, mut entry_key, mut exit_distance) = (None, f64::NEG_INFINITY, f64::INFINITY);
        for &Vertex { point, normal, is_face } in self.vertices {
            let (gap, approach) = (normal.dot(origin - point) - offset, -normal.dot(direction));
            if approach > 0.0 {
                let distance = gap / approach;
                let key = distance + TIE_BIAS * normal.y.abs();
                if key > entry_key {
                    (entry, entry_key) = (Some(SurfacePoint { distance, normal, is_face: Some(is_face) }), key);
                }
            } else if gap >= 0.0 {
                return None;
            } else if approach < 0.0 {
                exit_distance = exit_distance.min(gap / approach);
            }
        }
        entry.filter(|entry| entry.distance < exit_distance)
    }

    fn cast_rounded(self, origin: DVec2, direction: DVec2, radius: f64) -> Option<SurfacePoint> {
        let mut entry: Option<SurfacePoint> = None;
        for (Vertex { point, normal, is_face }, length) in self.iterate_edges() {
            let offset = origin - point;
            let (gap, approach) = (normal.dot(offset) - radius, -normal.dot(direction));
            if approach > 0.0 && gap >= -TIE_BIAS {
                let distance = gap / approach;
                if (0.0..=length).contains(&(offset + direction * distance).dot(normal.perp())) {
                    return Some(SurfacePoint { distance, normal, is_face: Some(is_face) });
                }
            }
            let (closest_distance, lateral) = (-offset.dot(direction), offset.perp_dot(direction));
            if closest_distance > 0.0 && lateral.abs() < radius {
                let distance = closest_distance - (radius * radius - lateral * lateral).sqrt();
                if entry.is_none_or(|entry| distance < entry.distance) {
                    entry = Some(SurfacePoint {
                        distance,
                        normal: (offset + direction * distance) / radius,
                        is_face: None,
                    });
                }
            }
        }
        entry
    }

    /// Yields each vertex with the length of its edge.
    fn iterate_edges(self) -> impl Iterator<Item = (Vertex, f64)> {
        self.vertices.iter().enumerate().map(move |(index, &vertex)| {
            let next = self.vertices.get(index + 1).unwrap_or(&self.vertices[0]);
            (vertex, (next.point - vertex.point).dot(vertex.normal.perp()))
        })
    }
}
