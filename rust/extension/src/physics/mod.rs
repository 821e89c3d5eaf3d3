//! The interface to the physics server: the shape cache, the `move_and_slide()` call and every
//! engine workaround.

mod body;
mod cache;
mod cached_body;
mod contact_report;
mod frame_context;
mod own_shape;
mod probe;
mod publish;
mod shape_data;
mod shape_list;
mod slide_call;
mod slide_plan;
mod source;
mod space_cache;

pub use body::{BodyContext, PhysicsBody};
pub use cache::{add_cache_user, release_cache, remove_cache_user};
pub use cached_body::get_body_owner;
pub use frame_context::FrameId;
pub use publish::{FrameTravel, publish_position};
pub use space_cache::WorldError;
