//! The macroquad frontend.
