//! The one door to the scripts of the page that a game runs in, which are in `host/web`.

#![allow(unsafe_code)]

use serde_json::{Value as Json, json};

#[link(wasm_import_module = "cuelight")]
unsafe extern "C" {
    /// Hands over a request, and gives the length of its answer.
    fn request(bytes: *const u8, length: usize) -> usize;
    /// Copies that answer.
    fn answer(into: *mut u8);
    /// Hands over the result of a function that the page has called.
    fn result(bytes: *const u8, length: usize);
    /// Milliseconds since the page was opened.
    pub safe fn now() -> f64;
}

/// Calls one of the page's `services`, and gives its value or what it threw.
pub fn ask<const N: usize>(service: &str, arguments: [Json; N]) -> Result<Json, String> {
    let text = json!([service, arguments[..]]).to_string();
    // SAFETY: the page reads only the text, and then writes as many bytes as it said.
    let bytes = unsafe {
        let mut bytes = vec![0; request(text.as_ptr(), text.len())];
        answer(bytes.as_mut_ptr());
        bytes
    };
    let mut reply =
        String::from_utf8_lossy(&bytes).parse::<Json>().map_err(|cause| cause.to_string())?;
    reply["error"].as_str().map_or(Ok(()), |error| Err(error.to_owned()))?;
    Ok(reply["value"].take())
}

/// As [`ask`], where nothing hangs on the answer.
pub fn tell<const N: usize>(service: &str, arguments: [Json; N]) {
    ask(service, arguments).ok();
}

/// Gives the page what it called for.
pub fn give(bytes: &[u8]) {
    // SAFETY: the page copies these bytes, and keeps no hold of them.
    unsafe { result(bytes.as_ptr(), bytes.len()) }
}
