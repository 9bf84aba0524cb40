//! A retained render target, and the damage rectangles that a frame must redraw.

use std::fmt;

use super::budget::FillCount;
use super::encode::Baking;
use super::layer_cache::LayerCache;
use super::painter::Sheets;
use super::pixels::Pixels;
use super::store::Store;
use super::texture::Surface;
use super::{Gpu, Picture, RenderError};
use crate::display::DisplayList;

/// Past this many rectangles, damage is redrawn as one.
const MAX_AREAS: usize = 16;

/// The pixels of one window, and all that is kept to update them cheaply.
///
/// It takes its size from the list that it is given, and starts again if another renderer uses it.
#[derive(Default)]
pub struct Target {
    pub(super) size: [u32; 2],
    pub(super) surface: Option<(Gpu, Surface)>,
    pub(super) drawn: Option<Drawn>,
    pub(super) store: Store,
    pub(super) layers: LayerCache,
    pub(super) survey: FillCount,
    pub(super) sheets: Sheets,
    /// The id of the renderer that all this belongs to.
    pub(super) renderer: u64,
}

/// The inputs of the last frame, which the next compares to find what changed.
#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub whole: Pixels,
    pub revision: u64,
    pub time: f32,
    pub textures: u64,
    pub baking: Baking,
}

impl Target {
    /// A target with no pixels yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The width and height of the latest frame, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Waits for the latest frame, and reads it back.
    pub fn read(&self) -> Result<Picture, RenderError> {
        match &self.surface {
            Some((gpu, surface)) => gpu.guard(|| Picture::read(gpu, &surface.view, self.size)),
            None => Ok(Picture::empty(self.size)),
        }
    }

    /// The bytes of the layers and filtered backdrops that are kept for later frames.
    pub fn kept_layer_bytes(&self) -> usize {
        self.layers.bytes()
    }

    pub(super) fn surface(&self) -> Option<&Surface> {
        self.surface.as_ref().map(|(_, surface)| surface)
    }

    /// The rectangles to redraw for `damage`. Each is drawn from the background up, so they may
    /// overlap.
    pub(super) fn areas(
        &mut self,
        list: &DisplayList,
        mut damage: Vec<Pixels>,
        as_one: bool,
        found: &mut Vec<u32>,
    ) -> Vec<Pixels> {
        let whole = Pixels::sized(self.size);
        damage.retain(|area| !area.is_empty());
        if damage.len() > MAX_AREAS || (as_one && damage.len() > 1) || is_most_of(whole, &damage) {
            damage = vec![damage.into_iter().fold(Pixels::NONE, Pixels::union)];
        }
        let mut areas = Vec::new();
        for mut area in damage {
            if !is_most_of(whole, &[area]) {
                self.store.index.build();
                let is_kept = |draw| self.layers.backdrop(&self.store, list, draw).is_some();
                area = self.store.with_backdrops(area, list.draws(), found, is_kept);
            }
            if is_most_of(whole, &[area]) {
                return vec![whole];
            }
            if !areas.iter().any(|other: &Pixels| other.union(area) == *other) {
                areas.push(area);
            }
        }
        areas
    }
}

/// Whether `areas` are so large that all of `whole` may as well be redrawn.
fn is_most_of(whole: Pixels, areas: &[Pixels]) -> bool {
    areas.iter().map(|area| area.area()).sum::<usize>() > whole.area() / 4 * 3
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("size", &self.size).finish_non_exhaustive()
    }
}
