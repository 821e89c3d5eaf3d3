use glam::DVec2;

use super::bounds::Bounds;
use super::convex::{Vertex, compute_hull};
use super::shape::Shape;

const MAX_PART_COUNT: usize = 64;
const MAX_PART_VERTEX_COUNT: usize = 4096;
/// The range of the size that [`Tolerances`] are relative to, in px.
const MIN_SIZE: f64 = 1.0 / 16.0;
const MAX_SIZE: f64 = 64.0;
/// The size that a body without shapes is taken to have, in px.
const DEFAULT_SIZE: f64 = 16.0;
/// A vertex is acute if the dot product of its two normals is less than this: an angle of about 70°.
const ACUTE_NORMAL_DOT: f64 = -0.34;
/// The radius of the circle that covers an acute vertex, as a multiple of the slop. It must exceed 1.
const ACUTE_RADIUS_SCALE: f64 = 1.125;

/// A limit on the amount of geometry in one query was exceeded.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ShapeLimitError {
    #[error("the body has {0} convex shapes, and the limit is {MAX_PART_COUNT}")]
    BodyShapes(usize),
    #[error("the body's shapes have {0} vertices, and the limit is {MAX_PART_VERTEX_COUNT}")]
    BodyVertices(usize),
    #[error("the shapes near the body have more than {0} vertices")]
    NearbyVertices(usize),
}

/// The distances that the resolver treats as negligible, in px. Each is proportional to the body's
/// width or height, whichever is smaller, up to 64 px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerances {
    /// The body's size. A cast looks at least this far ahead to tell a collision from a graze, so
    /// that its result does not depend on the length of the step.
    pub size: f64,
    /// The gap at which a cast stops: 1/4096 of the size.
    pub skin: f64,
    /// The overlap that does not block: 1/1024 of the size. It exceeds `skin`, so the body crosses
    /// seams and enters a gap of exactly its own size.
    pub slop: f64,
    /// The gap up to which a surface counts as touched: 1/256 of the size.
    pub touch: f64,
}

impl Tolerances {
    fn from_size(size: f64) -> Self {
        Self { size, skin: size / 4096.0, slop: size / 1024.0, touch: size / 256.0 }
    }
}

/// One convex shape of a body, reflected through the body's origin.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub vertices: Vec<Vertex>,
    pub radius: f64,
    pub bounds: Bounds,
    /// For the tip of a separation ray, the vector from its base to its tip.
    pub ray: Option<DVec2>,
}

/// The shapes of a moving body, relative to its origin and in the world's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyShape {
    pub(super) parts: Vec<Part>,
    /// The shapes as given, and a segment for each ray.
    outline: Vec<Shape>,
    bounds: Bounds,
    tolerances: Tolerances,
}

impl Default for BodyShape {
    /// A body that collides with nothing.
    fn default() -> Self {
        let tolerances = Tolerances::from_size(DEFAULT_SIZE);
        Self { parts: Vec::new(), outline: Vec::new(), bounds: Bounds::from_point(DVec2::ZERO), tolerances }
    }
}

impl BodyShape {
    /// Half-planes in `shapes` are ignored.
    pub fn new(shapes: impl IntoIterator<Item = Shape>) -> Result<Self, ShapeLimitError> {
        Self::with_rays(shapes, [])
    }

    /// Each of `rays` is the base and the tip of a separation ray. The tip stands on floors, passes
    /// through walls, and lifts the body onto a step up to the ray's length.
    pub fn with_rays(
        shapes: impl IntoIterator<Item = Shape>,
        rays: impl IntoIterator<Item = [DVec2; 2]>,
    ) -> Result<Self, ShapeLimitError> {
        let mut outline: Vec<Shape> = shapes.into_iter().filter(|shape| !shape.is_half_plane).collect();
        let solid_count = outline.len();
        let rays: Vec<_> = rays.into_iter().filter(|[base, tip]| (*tip - *base).try_normalize().is_some()).collect();
        outline.extend(rays.iter().filter_map(|&ray| Shape::from_points(ray, 0.0)));
        let vertex_count = outline.iter().map(|shape| shape.vertices.len()).sum();
        if outline.is_empty() {
            return Ok(Self::default());
        } else if outline.len() > MAX_PART_COUNT {
            return Err(ShapeLimitError::BodyShapes(outline.len()));
        } else if vertex_count > MAX_PART_VERTEX_COUNT {
            return Err(ShapeLimitError::BodyVertices(vertex_count));
        }
        let bounds = outline.iter().map(Shape::get_bounds).fold(Bounds::EMPTY, Bounds::merge);
        let extent = bounds.get_size();
        let tolerances =
            Tolerances::from_size(extent.min_element().max(extent.max_element() / 8.0).clamp(MIN_SIZE, MAX_SIZE));
        // A part that is thinner than the slop would pass through a segment.
        let min_radius = 2.0 * tolerances.slop;
        let solids = outline[..solid_count].iter().map(|shape| {
            let is_thin = shape.vertices.iter().any(|vertex| {
                vertex.point.dot(vertex.normal) + shape.get_support(-vertex.normal) - shape.radius < 2.0 * min_radius
            });
            let radius = if is_thin { shape.radius.max(min_radius) } else { shape.radius };
            Part::new(shape.vertices.iter().map(|vertex| vertex.point), radius, None)
        });
        let mut parts: Vec<Part> = solids.collect();
        // An acute vertex would sink into a seam by more than the slop, so a circle covers it. A vertex
        // that two parts share is from the decomposition of a concave polygon, and needs none.
        let circle_radius = ACUTE_RADIUS_SCALE * tolerances.slop;
        let is_unshared = |point: DVec2| {
            parts.iter().filter(|part| part.vertices.iter().any(|vertex| vertex.point == -point)).count() == 1
        };
        let circles: Vec<Part> = parts
            .iter()
            .filter(|part| part.radius < circle_radius)
            .flat_map(Part::iterate_acute_vertices)
            .filter(|&(point, _)| is_unshared(point))
            .map(|(point, bisector)| Part::new([point - bisector * circle_radius], circle_radius, None))
            .collect();
        let tips = rays
            .iter()
            .map(|&[base, tip]| Part::new([tip - (tip - base).normalize() * min_radius], min_radius, Some(tip - base)));
        parts.extend(circles.into_iter().chain(tips));
        Ok(Self { parts, outline, bounds, tolerances })
    }

    pub fn get_bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn get_tolerances(&self) -> Tolerances {
        self.tolerances
    }

    pub fn has_rays(&self) -> bool {
        self.parts.last().is_some_and(|part| part.ray.is_some())
    }

    /// Returns the greatest coordinate of the body along the unit vector `direction`.
    pub fn get_support(&self, direction: DVec2) -> f64 {
        self.outline.iter().map(|shape| shape.get_support(direction)).reduce(f64::max).unwrap_or(0.0)
    }

    /// Returns the body's length along the unit vector `direction`.
    pub fn get_extent(&self, direction: DVec2) -> f64 {
        self.get_support(direction) + self.get_support(-direction)
    }

    /// Returns the middle of the bottom edge of the body's bounding box, for the unit vector `up`.
    pub fn get_feet(&self, up: DVec2) -> DVec2 {
        let right = up.perp();
        right * (self.get_support(right) - self.get_support(-right)) / 2.0 - up * self.get_support(-up)
    }
}

impl Part {
    fn new(points: impl IntoIterator<Item = DVec2>, radius: f64, ray: Option<DVec2>) -> Self {
        let vertices = compute_hull(points.into_iter().map(|point| -point).collect());
        let shape = Shape { vertices, radius, is_half_plane: false };
        Self { bounds: shape.get_bounds(), vertices: shape.vertices, radius, ray }
    }

    /// Yields the point and the outward unit bisector of each acute vertex, without the reflection.
    fn iterate_acute_vertices(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let pairs = self.vertices.iter().zip(self.vertices.iter().cycle().skip(1));
        pairs
            .filter(|(previous, vertex)| previous.normal.dot(vertex.normal) < ACUTE_NORMAL_DOT)
            .map(|(previous, vertex)| (-vertex.point, -(previous.normal + vertex.normal).normalize()))
    }
}
