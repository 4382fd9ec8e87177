//! What miniquad does not tell, asked of the system itself: the desktop's size, where a key is and
//! what it bears. Each system has a `System` with the same methods.

mod places;

cfg_select! {
    target_os = "linux" => {
        mod x11;
        mod xlib;
        pub use x11::System;
    }
    windows => {
        mod windows;
        pub use windows::System;
    }
    _ => {
        mod other;
        pub use other::System;
    }
}
