//! Physics and control, through their public interface.

mod bodies;
mod control;
mod platforms;
mod queries;
mod random_worlds;
mod rig;
mod steps;
mod symmetry;
mod walls;
