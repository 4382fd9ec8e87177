use clap::ValueEnum;

/// Parts of the names of drivers that only act as a graphics card.
const EMULATORS: [&str; 6] =
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic"];

/// What fills a frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Renderer {
    /// The frontend's library, through its graphics driver
    Gpu,
    /// The engine, which hands the frontend each finished frame
    Cpu,
}

impl Renderer {
    /// The quicker one for the driver of a name. An emulator is built for any triangle and any
    /// shader, and takes several times as long over sprites as code that knows them.
    pub fn suiting(driver: &str) -> Self {
        let driver = driver.to_ascii_lowercase();
        if EMULATORS.iter().any(|name| driver.contains(name)) { Self::Cpu } else { Self::Gpu }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_emulator_is_drawn_for() {
        for card in
            ["", "NVIDIA GeForce RTX 3060/PCIe/SSE2", "Mesa Intel(R) UHD Graphics 620", "Apple M1"]
        {
            assert_eq!(Renderer::suiting(card), Renderer::Gpu);
        }
        for emulator in ["llvmpipe (LLVM 15.0.6, 256 bits)", "GDI Generic", "software"] {
            assert_eq!(Renderer::suiting(emulator), Renderer::Cpu);
        }
    }
}
