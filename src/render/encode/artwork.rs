//! Artworks, each baked as one picture.

use std::hash::Hasher;
use std::rc::Rc;

use super::Encoder;
use super::baked::Subject;
use crate::display::{Bounds, PlacedArtwork};
use crate::render::bake::Content;
use crate::render::placement::Placement;
use crate::render::quad::{Colors, sides};

impl Encoder<'_, '_> {
    #[inline(never)]
    pub(super) fn artwork(&mut self, placed: &Rc<PlacedArtwork>, bounds: Bounds) {
        let PlacedArtwork { artwork, area, shape, color } = &**placed;
        if bounds.is_empty() || self.reach(bounds).is_empty() {
            return;
        }
        let placement = Placement::new(bounds.into(), self.site.transform);
        let mut key = placement.key();
        key.0.write_u64(artwork.id);
        key.floats([sides(*area), sides(shape.rect), color.components].as_flattened());
        key.floats(shape.radii.as_flattened());
        key.0.write(&shape.corners.map(|corner| corner as u8));
        let subject = Subject { placement, key: key.0.finish(), max_tile: Subject::MAX_TILE };
        let quad = self.edgeless_quad(self.site.visible, Colors::WHITE);
        self.tiles(subject, quad, None, |to_tile, _| {
            (Content::Artwork(placed.clone(), to_tile), None)
        });
    }
}
