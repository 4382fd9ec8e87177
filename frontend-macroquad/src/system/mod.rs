//! What miniquad does not tell, asked of the system itself: the desktop's size, where a key is and
//! what it bears. Each system has a `System` with the same methods.

#[cfg(not(any(target_os = "linux", windows)))]
mod other;
mod places;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod xlib;

#[cfg(not(any(target_os = "linux", windows)))]
pub use other::System;
#[cfg(windows)]
pub use windows::System;
#[cfg(target_os = "linux")]
pub use x11::System;
