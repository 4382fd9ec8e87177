//! Boxes that move, fall and collide.
