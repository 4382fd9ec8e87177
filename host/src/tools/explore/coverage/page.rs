//! An atlas as one HTML page, which needs no other file and runs no script.

use std::{
    io::{self, Write},
    path::Path,
};

use base64::{Engine as _, prelude::BASE64_STANDARD};
use quick_xml::escape::escape;

use super::atlas::{Atlas, Reach, Section, describe};
use crate::{error::Result, files::write_whole, media::encode_png, outputs::COVERAGE_MARK};

const PICTURE_SIDE: f32 = 640.0;
const HEAD: &str = r#"<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>Coverage</title>
<style>
body { max-width: 60em; margin: 2em auto; padding: 0 1em; font: 16px/1.5 sans-serif; background: #1d202b; color: #dde }
img { max-width: 100%; image-rendering: pixelated }
td { padding-right: 1.5em; vertical-align: top; overflow-wrap: anywhere }
td:first-child { white-space: nowrap }
</style>
<h1>Coverage</h1>"#;

impl Atlas {
    /// Writes the page.
    pub fn write(&self, path: &Path) -> Result<()> {
        write_whole(path, |out| {
            writeln!(out, "{COVERAGE_MARK}\n{HEAD}")?;
            writeln!(
                out,
                "<p>Reached {}. In the pictures, blue is where a player went.</p>",
                self.summary()
            )?;
            self.sections().into_iter().try_for_each(|section| write_section(out, section))
        })
    }
}

fn write_section(
    out: &mut impl Write,
    Section { sheet, mut landmarks }: Section,
) -> io::Result<()> {
    match sheet {
        Some(sheet) => {
            let (file, mut png) = (escape(sheet.file.to_string_lossy()), Vec::new());
            encode_png(&mut png, &sheet.picture(PICTURE_SIDE))?;
            writeln!(
                out,
                "<h2>{file}{}</h2>",
                if sheet.is_entered { "" } else { ": never entered" }
            )?;
            writeln!(
                out,
                r#"<img alt="{file} from above" src="data:image/png;base64,{}">"#,
                BASE64_STANDARD.encode(png)
            )?;
        }
        None => writeln!(out, "<h2>In several levels</h2>")?,
    }
    landmarks.sort_by_key(|(_, reach)| *reach);
    writeln!(out, "<table>")?;
    for (landmark, reach) in landmarks {
        let verdict = match reach {
            Reach::Never => "never reached",
            Reach::Offered => "offered, never used",
            Reach::Reached => "reached",
        };
        let (color, what, detail) =
            (reach.color(), escape(describe(landmark)), escape(landmark.detail.as_str()));
        writeln!(
            out,
            r#"<tr><td style="color: #{color:06x}">{verdict}<td>{what}<td dir="auto">{detail}"#
        )?;
    }
    writeln!(out, "</table>")
}
