mod invariance;
mod limits;
mod penetration;
mod scene;
mod surfaces;
mod sweep;
