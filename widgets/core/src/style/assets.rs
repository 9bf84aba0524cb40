//! What CSS names but does not hold: the files and data of `url()`, and the app's shaders.

use std::cell::RefCell;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::limits::MAX_ASSET_BYTES;
use super::{ColorValue, Computed, Paint, Uses};
use crate::display::{Image, Shader};
use crate::files;

/// The most pixels in the image cache. Images that are in use stay alive regardless.
const KEPT_PIXELS: u64 = 1 << 26;

/// A paint or filter that CSS gave by `url()` or `shader()`. It is looked up where it is used.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset(pub(crate) Rc<AssetName>);

#[derive(Debug, PartialEq)]
pub(crate) enum AssetName {
    Url(Rc<str>),
    Shader(Box<str>, Vec<(Box<str>, Argument)>),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Argument {
    Numbers(Vec<f32>),
    Color(ColorValue),
}

#[derive(Debug, Default)]
pub(crate) struct Assets {
    pub folder: Option<PathBuf>,
    pub shaders: FxHashMap<Box<str>, Shader>,
    images: RefCell<KeptImages>,
}

#[derive(Debug, Default)]
struct KeptImages {
    /// The image cache, by URL. `None` marks an image that failed to load and was reported.
    known: FxHashMap<Rc<str>, Option<Image>>,
    pixels: u64,
}

impl Clone for Assets {
    /// The clone starts with an empty cache, so it reads files again.
    fn clone(&self) -> Self {
        let Self { folder, shaders, .. } = self;
        Self { folder: folder.clone(), shaders: shaders.clone(), ..Self::default() }
    }
}

fn is_data(url: &str) -> bool {
    url.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// Refuses an address that could never be read.
pub(crate) fn check_url(url: &str) -> Result<(), String> {
    if is_data(url) {
        data_url::DataUrl::process(url).map(drop).map_err(|error| error.to_string())
    } else if files::relative_path("".as_ref(), url).is_none() {
        Err("only data URLs and paths within the asset folder are read, never the network".into())
    } else {
        Ok(())
    }
}

pub(crate) fn report_url(url: &str, cause: impl std::fmt::Display) {
    crate::log_error(format_args!("url({}): {cause}", super::css::excerpt(url)));
}

impl Assets {
    pub fn read(&self, url: &str) -> Result<Vec<u8>, String> {
        if is_data(url) {
            let url = data_url::DataUrl::process(url).map_err(|error| error.to_string())?;
            return Ok(url.decode_to_vec().map_err(|error| error.to_string())?.0);
        }
        files::read(self.file(url)?, MAX_ASSET_BYTES).map_err(|error| error.to_string())
    }

    fn file(&self, url: &str) -> Result<PathBuf, String> {
        let folder = self.folder.as_ref().ok_or("no folder was named with `set_asset_folder`")?;
        files::within(folder, url).map_err(|error| error.to_string())
    }

    /// A file is handed to its decoder unread, since that reads only what it can use.
    fn decode(&self, url: &str) -> Result<Image, String> {
        #[cfg_attr(not(any(feature = "images", feature = "svg")), expect(unused_variables))]
        let (is_svg, source): (_, Box<dyn Read>) = match data_url::DataUrl::process(url) {
            Ok(data) => (
                data.mime_type().matches("image", "svg+xml"),
                Box::new(Cursor::new(self.read(url)?)),
            ),
            Err(_) => {
                let path = self.file(url)?;
                let file =
                    files::open(&path, MAX_ASSET_BYTES).map_err(|error| error.to_string())?;
                (
                    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg")),
                    Box::new(file),
                )
            }
        };
        if is_svg {
            #[cfg(feature = "svg")]
            return crate::svg::Svg::read(source).map(|svg| svg.to_image());
            #[cfg(not(feature = "svg"))]
            return Err("SVG needs the `svg` feature".into());
        }
        #[cfg(feature = "images")]
        return Image::read(source).map_err(|error| error.to_string());
        #[cfg(not(feature = "images"))]
        Err("a picture of pixels needs the `images` feature".into())
    }

    fn image(&self, url: &Rc<str>) -> Option<Image> {
        let KeptImages { known, pixels } = &mut *self.images.borrow_mut();
        if let Some(image) = known.get(url) {
            return image.clone();
        }
        if *pixels > KEPT_PIXELS {
            (*known, *pixels) = Default::default();
        }
        let image = self.decode(url).inspect_err(|cause| report_url(url, cause)).ok();
        let bytes = url.len() + image.as_ref().map_or(0, |image| image.pixels().len());
        *pixels += bytes as u64 / 4 + 1024;
        known.insert(url.clone(), image.clone());
        image
    }

    fn shader(
        &self,
        name: &str,
        given: &[(Box<str>, Argument)],
        style: &Computed,
    ) -> Result<Shader, String> {
        let shader =
            self.shaders.get(name).ok_or("no shader was given that name with `name_shader`")?;
        let with = |shader: Shader, (name, value): &(Box<str>, Argument)| match value {
            Argument::Color(color) => shader.with(name, color.resolve(&style.inherited)),
            Argument::Numbers(numbers) => match numbers[..] {
                [a, b] => shader.with(name, [a, b]),
                [a, b, c] => shader.with(name, [a, b, c]),
                [a, b, c, d] => shader.with(name, [a, b, c, d]),
                _ => shader.with(name, numbers[0]),
            },
        };
        given.iter().try_fold(shader.clone(), with).map_err(|error| error.to_string())
    }
}

impl Asset {
    /// Loads the image or shader. A failure is logged, and gives `None`.
    pub(crate) fn paint(&self, style: &Computed) -> Option<Paint> {
        let assets = &style.ask_for(Uses::ASSETS)?.assets;
        match &*self.0 {
            AssetName::Url(url) => assets.image(url).map(Paint::Image),
            AssetName::Shader(name, given) => {
                let report =
                    |cause: &String| crate::log_error(format_args!("shader({name}): {cause}"));
                assets.shader(name, given, style).inspect_err(report).ok().map(Paint::Shader)
            }
        }
    }
}
