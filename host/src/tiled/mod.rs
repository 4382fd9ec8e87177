//! Reading maps saved by Tiled.
