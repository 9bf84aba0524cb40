//! What CSS names but does not hold: the files and data of `url()`, and the app's shaders.

use std::cell::RefCell;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::limits::MAX_ASSET_BYTES;
use super::{ColorValue, Computed, Paint, Uses};
use crate::display::{Image, Shader};

/// The pixels of the images that are kept for later styles. Those in use live on regardless.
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

/// Reads an SVG document, which the core cannot.
pub type SvgReader = fn(&str) -> Result<Image, String>;

#[derive(Debug, Default)]
pub(crate) struct Assets {
    pub folder: Option<PathBuf>,
    pub shaders: FxHashMap<Box<str>, Shader>,
    pub svg: Option<SvgReader>,
    images: RefCell<KeptImages>,
}

#[derive(Debug, Default)]
struct KeptImages {
    /// `None` for those that failed, and were reported.
    known: FxHashMap<Rc<str>, Option<Image>>,
    pixels: u64,
}

impl Clone for Assets {
    /// Files are read anew.
    fn clone(&self) -> Self {
        let Self { folder, shaders, svg, .. } = self;
        Self { folder: folder.clone(), shaders: shaders.clone(), svg: *svg, ..Self::default() }
    }
}

fn is_data(url: &str) -> bool {
    url.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// The path within the folder. What follows a `?` or `#` is for a server.
fn relative_path(url: &str) -> Result<PathBuf, String> {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let path = PathBuf::from(&*percent_encoding::percent_decode_str(url).decode_utf8_lossy());
    let is_inward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if url.contains(':') || url.starts_with("//") {
        Err("only data URLs and files in the asset folder are read, never the network".into())
    } else if url.is_empty() || !path.components().all(is_inward) {
        Err("a file is named by its path within the asset folder".into())
    } else {
        Ok(path)
    }
}

/// Refuses an address that could never be read.
pub(crate) fn check_url(url: &str) -> Result<(), String> {
    match is_data(url) {
        true => data_url::DataUrl::process(url).map(drop).map_err(|error| error.to_string()),
        false => relative_path(url).map(drop),
    }
}

fn read_within(folder: &Path, path: &Path) -> std::io::Result<Vec<u8>> {
    let (path, mut bytes) = (folder.join(path).canonicalize()?, Vec::new());
    if !path.starts_with(folder.canonicalize()?) || !path.is_file() {
        return Err(std::io::Error::other("it is not a file within the asset folder"));
    }
    if std::fs::File::open(path)?.take(MAX_ASSET_BYTES + 1).read_to_end(&mut bytes)? as u64
        > MAX_ASSET_BYTES
    {
        return Err(std::io::Error::other(format!(
            "it is past the limit of {MAX_ASSET_BYTES} bytes"
        )));
    }
    Ok(bytes)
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
        let folder = self.folder.as_ref().ok_or("no folder was named with `set_asset_folder`")?;
        read_within(folder, &relative_path(url)?).map_err(|error| error.to_string())
    }

    fn decode(&self, url: &str) -> Result<Image, String> {
        let bytes = self.read(url)?;
        let is_svg = match data_url::DataUrl::process(url) {
            Ok(data) => data.mime_type().matches("image", "svg+xml"),
            Err(_) => {
                relative_path(url)?.extension().is_some_and(|e| e.eq_ignore_ascii_case("svg"))
            }
        };
        if is_svg {
            let text =
                str::from_utf8(&bytes).map_err(|error| format!("it is not UTF-8: {error}"))?;
            return self.svg.ok_or("SVG needs the `svg` feature")?(text);
        }
        #[cfg(feature = "images")]
        return Image::decode(&bytes).map_err(|error| error.to_string());
        #[cfg(not(feature = "images"))]
        Err("PNG and JPEG need the `images` feature".into())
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
    /// What cannot be had is reported.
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
