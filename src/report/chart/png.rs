//! A chart as a PNG picture, through resvg.

use std::error::Error;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::problem::Problem;
use crate::report::mark::MARK;

/// Twice the chart's own size, to be sharp on a phone.
const SCALE: u32 = 2;

/// With a font of its own, a picture is the same on every machine.
struct OwnFont;

impl FontResolver for OwnFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}

pub(in crate::report) fn picture(svg: &str) -> Result<Vec<u8>, Problem> {
    render(svg).map_err(|error| Problem::new(format!("cannot draw the chart: {error}")))
}

fn render(svg: &str) -> Result<Vec<u8>, Box<dyn Error>> {
    let resolvers = Resolvers { font: &OwnFont, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers)?;
    let size = tree.size().to_int_size();
    let (width, height) = (size.width() * SCALE, size.height() * SCALE);
    let mut pixels = Pixmap::new(width, height).ok_or("it has no size")?;
    resvg::render(&tree, Transform::from_scale(SCALE as f32, SCALE as f32), &mut pixels.as_mut());

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".to_owned(), MARK.to_owned())?;
    encoder.write_header()?.write_image_data(pixels.data())?;
    Ok(bytes)
}
