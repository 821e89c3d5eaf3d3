//! The Minkowski differences between nearby colliders and the parts of the moving body.

use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

use glam::DVec2;

use super::body_shape::{BodyShape, Part, ShapeLimitError, Tolerances};
use super::bounds::Bounds;
use super::collider::{Collider, OneWay};
use super::contact::{CastFilter, Contact};
use super::convex::{Convex, SurfacePoint, Vertex, append_minkowski_sum};
use super::world::{BodyId, BodyKind, WorldBody};

const MAX_VERTEX_COUNT: usize = 1 << 18;
/// A unit direction approaches a surface only if its normal component exceeds this.
pub(super) const APPROACH_EPSILON: f64 = 1e-9;
/// The least cosine between a one-way face's normal and the side that it blocks from.
const MIN_FACE_ALIGNMENT: f64 = 0.02;
/// The same for a one-way corner, and for any surface under a separation ray: about 45°.
const MIN_CORNER_ALIGNMENT: f64 = 0.7;

/// The positions at which one part of the body overlaps one collider.
#[derive(Clone, Debug)]
pub(super) struct Obstacle {
    vertex_range: Range<usize>,
    radius: f64,
    is_rounded: bool,
    pub bounds: Bounds,
    /// The collider's own vertices if it is one-way, and otherwise empty.
    collider_range: Range<usize>,
    collider_radius: f64,
    /// A separation ray makes every collider one-way, along the ray.
    pub one_way: Option<OneWay>,
    pub is_ray: bool,
    pub is_collider_one_way: bool,
    pub body: BodyId,
    pub kind: BodyKind,
    pub displacement: DVec2,
    pub is_moving: bool,
}

impl Obstacle {
    pub fn passes(&self, filter: CastFilter) -> bool {
        match filter {
            CastFilter::All => true,
            CastFilter::Solid => !self.is_collider_one_way,
            CastFilter::LevelExcept(except) => self.kind != BodyKind::Movable && Some(self.body) != except,
            CastFilter::Only(body) => self.body == body,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct ObstacleSet {
    pub obstacles: Vec<Obstacle>,
    vertices: Vec<Vertex>,
}

impl ObstacleSet {
    pub fn clear(&mut self) {
        self.obstacles.clear();
        self.vertices.clear();
    }

    /// Adds the obstacles of `body` that intersect `region`, a set of positions of `shape`.
    pub fn add_body(
        &mut self,
        (id, body): (BodyId, &WorldBody),
        shape: &BodyShape,
        region: Bounds,
    ) -> ControlFlow<ShapeLimitError> {
        let tolerances = shape.get_tolerances();
        let local_region = region.sweep(shape.get_bounds()).grow(tolerances.touch).translate(-body.origin);
        body.colliders.visit_colliders(local_region, |collider, collider_bounds| {
            for part in &shape.parts {
                let bounds = collider_bounds.sweep(part.bounds).translate(body.origin).grow(tolerances.touch);
                if bounds.intersects(region) {
                    self.add_obstacle((id, body), collider, part, bounds, tolerances);
                }
                if self.vertices.len() > MAX_VERTEX_COUNT {
                    return ControlFlow::Break(ShapeLimitError::NearbyVertices(MAX_VERTEX_COUNT));
                }
            }
            ControlFlow::Continue(())
        })
    }

    fn add_obstacle(
        &mut self,
        (id, body): (BodyId, &WorldBody),
        Collider { shape, one_way }: &Collider,
        part: &Part,
        bounds: Bounds,
        tolerances: Tolerances,
    ) {
        let start = self.vertices.len();
        if shape.is_half_plane {
            let Vertex { point, normal, is_face } = shape.vertices[0];
            let offset = Convex { vertices: &part.vertices, radius: 0.0, is_rounded: false }.get_support(normal);
            self.vertices.push(Vertex { point: body.origin + point + normal * offset, normal, is_face });
        } else {
            append_minkowski_sum(&shape.vertices, &part.vertices, body.origin, &mut self.vertices);
        }
        let end = self.vertices.len();
        if one_way.is_some() && !shape.is_half_plane {
            let translate = |vertex: &Vertex| Vertex { point: vertex.point + body.origin, ..*vertex };
            self.vertices.extend(shape.vertices.iter().map(translate));
        }
        let radius = shape.radius + part.radius;
        let ray_one_way = part.ray.map(|ray| OneWay { direction: ray.normalize(), margin: ray.length() });
        self.obstacles.push(Obstacle {
            vertex_range: start..end,
            radius,
            is_rounded: !shape.is_half_plane && radius > tolerances.slop,
            bounds,
            collider_range: end..self.vertices.len(),
            collider_radius: shape.radius,
            one_way: one_way.or(ray_one_way),
            is_ray: part.ray.is_some(),
            is_collider_one_way: one_way.is_some(),
            body: id,
            kind: body.kind,
            displacement: body.displacement,
            is_moving: body.is_moving(),
        });
    }

    pub fn get_convex(&self, obstacle: &Obstacle) -> Convex<'_> {
        let vertices = &self.vertices[obstacle.vertex_range.clone()];
        Convex { vertices, radius: obstacle.radius, is_rounded: obstacle.is_rounded }
    }

    /// Returns the greatest coordinate of `obstacle` along the unit vector `direction`.
    pub fn get_support(&self, obstacle: &Obstacle, direction: DVec2) -> f64 {
        let convex = self.get_convex(obstacle);
        let is_bounded = obstacle.bounds.is_finite() || convex.vertices[0].normal == direction;
        if is_bounded { convex.get_support(direction) } else { f64::INFINITY }
    }

    /// Orders two obstacles by their geometry and motion. Equal ones are interchangeable.
    pub fn compare_obstacles(&self, first_index: usize, second_index: usize) -> Ordering {
        let iterate_values = |index: usize| {
            let obstacle = &self.obstacles[index];
            let one_way = obstacle.one_way.unwrap_or(OneWay { direction: DVec2::ZERO, margin: 0.0 });
            let vectors = [obstacle.displacement, one_way.direction].into_iter().flat_map(<[f64; 2]>::from);
            let vertices = self.vertices[obstacle.vertex_range.start..obstacle.collider_range.end].iter();
            let vertices = vertices
                .flat_map(|&Vertex { point, normal, is_face }| [point.x, point.y, normal.x, normal.y, is_face.into()]);
            let scalars = [obstacle.radius, obstacle.collider_radius, one_way.margin, obstacle.is_ray.into()];
            scalars.into_iter().chain(vectors).chain(vertices)
        };
        iterate_values(first_index).partial_cmp(iterate_values(second_index)).unwrap_or(Ordering::Equal)
    }

    /// Returns the surface through which `position` is deeper inside `obstacle` than the slop.
    pub fn find_overlap(&self, obstacle: &Obstacle, position: DVec2, tolerances: Tolerances) -> Option<SurfacePoint> {
        if !obstacle.bounds.contains(Bounds::from_point(position)) {
            return None;
        }
        // A cast can end at exactly the slop, and rounding must not make that an overlap.
        Some(self.get_convex(obstacle).find_nearest_surface(position))
            .filter(|nearest| nearest.distance < -1.01 * tolerances.slop)
    }

    /// Casts the body from `origin` along the unit vector `direction` for `length` against one
    /// obstacle. Returns the contact, and the distance at which the overlap would exceed the slop.
    /// The caller applies [`Self::is_blocking`].
    pub fn cast(
        &self,
        index: usize,
        origin: DVec2,
        direction: DVec2,
        length: f64,
        tolerances: Tolerances,
    ) -> Option<(Contact, f64)> {
        let obstacle = &self.obstacles[index];
        let convex = self.get_convex(obstacle);
        let nearest = convex.find_nearest_surface(origin);
        if nearest.normal.dot(direction) >= -APPROACH_EPSILON || nearest.distance > length + tolerances.skin {
            return None;
        }
        let entry = if nearest.distance > -tolerances.slop {
            let entry = convex.cast_ray(origin, direction, -tolerances.slop)?;
            (entry.distance <= length.max(tolerances.size)).then_some(entry)?
        } else {
            // Only a one-way obstacle may be crossed from the inside.
            obstacle.one_way.is_none().then_some(SurfacePoint { distance: 0.0, ..nearest })?
        };
        let distance = if nearest.distance > tolerances.skin {
            convex.cast_ray(origin, direction, tolerances.skin).map_or(0.0, |stop| stop.distance.max(0.0))
        } else {
            0.0
        };
        if distance > length {
            return None;
        }
        let position = origin + direction * distance;
        let surface = if entry.is_face.is_none() { convex.find_nearest_surface(position) } else { entry };
        let is_curved = surface.is_face.is_none();
        let contact = Contact {
            position,
            normal: surface.normal,
            distance,
            gap: if distance > 0.0 { tolerances.skin } else { nearest.distance },
            curvature_radius: if is_curved { obstacle.radius } else { 0.0 },
            body: obstacle.body,
            kind: obstacle.kind,
            is_face: surface.is_face.unwrap_or(obstacle.collider_radius >= tolerances.size),
            is_one_way: obstacle.is_collider_one_way,
            obstacle_index: index,
        };
        Some((contact, entry.distance))
    }

    /// Applies the one-way rule of its obstacle to `contact`, made while moving along `direction`.
    pub fn is_blocking(&self, contact: &Contact, direction: DVec2, tolerances: Tolerances) -> bool {
        let obstacle = &self.obstacles[contact.obstacle_index];
        let Some(one_way) = obstacle.one_way else { return true };
        let alignment = -contact.normal.dot(one_way.direction);
        if contact.is_face {
            return alignment >= if obstacle.is_ray { MIN_CORNER_ALIGNMENT } else { MIN_FACE_ALIGNMENT };
        }
        alignment >= MIN_CORNER_ALIGNMENT
            && direction.dot(one_way.direction) >= -APPROACH_EPSILON
            && !self.is_interior_corner(obstacle, contact, tolerances)
    }

    /// Whether the corner of `contact` also belongs to a one-way collider that the body is passing
    /// through, as in a row or ramp of tiles.
    fn is_interior_corner(&self, obstacle: &Obstacle, contact: &Contact, tolerances: Tolerances) -> bool {
        let corners = self.vertices[obstacle.collider_range.clone()].iter().map(|vertex| vertex.point);
        let Some(corner) = corners.max_by(|a, b| a.dot(contact.normal).total_cmp(&b.dot(contact.normal))) else {
            return false;
        };
        self.obstacles.iter().filter(|other| !other.collider_range.is_empty()).any(|other| {
            let vertices = &self.vertices[other.collider_range.clone()];
            let collider = Convex { vertices, radius: other.collider_radius, is_rounded: true };
            self.find_overlap(other, contact.position, tolerances).is_some()
                && collider.find_nearest_surface(corner).distance <= tolerances.touch
        })
    }
}
