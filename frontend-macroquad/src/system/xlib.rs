//! A connection of our own to the X server, through two libraries that miniquad loads too.
//!
//! # Safety
//! Each signature is that of the library's manual, the display stays open until the drop, and what
//! Xlib allocates is read within its stated length and then freed.
#![allow(unsafe_code, reason = "calls into the system")]

use std::{
    ffi::{c_char, c_int, c_long, c_ulong, c_void},
    ptr::{NonNull, null, null_mut},
    slice,
};

use libloading::Library;

type Display = NonNull<c_void>;
type Longs = *mut c_ulong;

/// Declares a library's functions, which are looked up when it is loaded.
macro_rules! library {
    ($name:ident = $file:literal { $($function:ident($($kind:ty),*) -> $result:ty;)+ }) => {
        #[allow(non_snake_case)]
        struct $name {
            $($function: unsafe extern "C" fn($($kind),*) -> $result,)+
        }

        impl $name {
            fn load() -> Option<Self> {
                // It is never unloaded, so its functions stay valid.
                let library = Box::leak(Box::new(unsafe { Library::new($file) }.ok()?));
                Some(Self { $($function: *unsafe { library.get(stringify!($function)) }.ok()?,)+ })
            }
        }
    };
}

library!(Xlib = "libX11.so.6" {
    XOpenDisplay(*const c_char) -> Option<Display>;
    XCloseDisplay(Display) -> c_int;
    XDefaultScreen(Display) -> c_int;
    XDefaultRootWindow(Display) -> c_ulong;
    XDisplayWidth(Display, c_int) -> c_int;
    XDisplayHeight(Display, c_int) -> c_int;
    XInternAtom(Display, *const c_char, c_int) -> c_ulong;
    XGetWindowProperty(
        Display, c_ulong, c_ulong, c_long, c_long, c_int, c_ulong,
        &mut c_ulong, &mut c_int, &mut c_ulong, &mut c_ulong, &mut Longs
    ) -> c_int;
    XGetKeyboardMapping(Display, u8, c_int, &mut c_int) -> Longs;
    XQueryKeymap(Display, &mut [u8; 32]) -> c_int;
    XFree(Longs) -> c_int;
});

library!(Xkb = "libxkbcommon.so.0" {
    xkb_keysym_to_utf32(u32) -> u32;
});

pub struct Server {
    x: Xlib,
    xkb: Xkb,
    display: Display,
}

impl Server {
    /// The lowest code of a key.
    pub const FIRST_CODE: u8 = 8;

    pub fn connect() -> Option<Self> {
        let (x, xkb) = (Xlib::load()?, Xkb::load()?);
        Some(Self { display: unsafe { (x.XOpenDisplay)(null()) }?, x, xkb })
    }

    pub fn screen(&self) -> [u32; 2] {
        let screen = unsafe { (self.x.XDefaultScreen)(self.display) };
        [self.x.XDisplayWidth, self.x.XDisplayHeight]
            .map(|side| unsafe { side(self.display, screen) }.unsigned_abs())
    }

    /// The size of what panels leave of the screen, if the window manager tells.
    pub fn work_area(&self) -> Option<[u32; 2]> {
        const CARDINAL: c_ulong = 6;
        let Self { x, display, .. } = self;
        let (mut bits, mut count, mut data) = (0, 0, null_mut());
        let area = unsafe {
            let root = (x.XDefaultRootWindow)(*display);
            let name = (x.XInternAtom)(*display, c"_NET_WORKAREA".as_ptr(), 0);
            let (kind, rest) = (&mut 0, &mut 0);
            (x.XGetWindowProperty)(
                *display, root, name, 0, 4, 0, CARDINAL, kind, &mut bits, &mut count, rest,
                &mut data,
            );
            self.take(data, if bits == 32 { count as usize } else { 0 })
        };
        let &[_, _, width, height] = area.as_array()?;
        Some([width as u32, height as u32])
    }

    /// For so many codes from the first, what the key types under each modifier and in each layout.
    pub fn keyboard(&self, count: u8) -> Vec<Vec<Option<char>>> {
        let mut each = 0;
        let symbols = unsafe {
            let map = (self.x.XGetKeyboardMapping)(
                self.display,
                Self::FIRST_CODE,
                count.into(),
                &mut each,
            );
            self.take(map, usize::from(count) * each as usize)
        };
        let character = |&symbol: &c_ulong| {
            let code = unsafe { (self.xkb.xkb_keysym_to_utf32)(symbol as u32) };
            char::from_u32(code).filter(|&it| it != '\0')
        };
        symbols
            .chunks(each.max(1) as usize)
            .map(|key| key.iter().map(character).collect())
            .collect()
    }

    /// A function that tells whether the key of a code is down now.
    pub fn keys_down(&self) -> impl Fn(u8) -> bool + use<> {
        let mut bits = [0; 32];
        unsafe { (self.x.XQueryKeymap)(self.display, &mut bits) };
        move |code| bits[usize::from(code / 8)] >> (code % 8) & 1 == 1
    }

    /// Copies and frees a list that Xlib made, if it made one.
    unsafe fn take(&self, list: Longs, length: usize) -> Vec<c_ulong> {
        if list.is_null() {
            return Vec::new();
        }
        let copy = unsafe { slice::from_raw_parts(list, length) }.to_vec();
        unsafe { (self.x.XFree)(list) };
        copy
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        unsafe { (self.x.XCloseDisplay)(self.display) };
    }
}
