//! The same scenes, written once for each toolkit.

mod cloisonne;
mod egui;
#[cfg(feature = "gpui")]
mod gpui;
mod iced;
#[cfg(feature = "slint")]
mod slint;
mod vello;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::measure::Subject;
use crate::scene::{Grid, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Toolkit {
    Cloisonne,
    Iced,
    Gpui,
    /// With FemtoVG for wgpu, which draws all of each frame.
    Slint,
    /// With its software renderer, which draws only what changed.
    SlintCpu,
    Egui,
    Vello,
}

impl Toolkit {
    pub const ALL: [Self; 7] = [
        Self::Cloisonne,
        Self::Iced,
        Self::Gpui,
        Self::Slint,
        Self::SlintCpu,
        Self::Egui,
        Self::Vello,
    ];

    /// Why a scene is not run, if it is not.
    pub fn excuse(self, scene: Scene, n: usize, software: bool) -> Option<&'static str> {
        use Scene::{First, Gradient, Label, Resize, Solid};
        match self {
            Self::Vello if !matches!(scene, Label | Resize | First | Solid | Gradient) => {
                Some("the scene is not written for it")
            }
            Self::Gpui | Self::Slint | Self::SlintCpu
                if !scene.has_widgets() || scene.is_document() =>
            {
                Some("the scene is not written for it")
            }
            Self::Iced | Self::Gpui | Self::Slint | Self::SlintCpu if scene.is_chart() => {
                Some("the scene is not written for it")
            }
            Self::Egui if scene == Scene::Gradient => {
                Some("its renderer has no gradient for a round panel")
            }
            Self::Slint | Self::Vello if software && n > 1000 => {
                Some("it is too slow on a software adapter")
            }
            _ => None,
        }
    }

    pub fn start(self, scene: Scene, grid: Grid) -> Result<Box<dyn Subject>> {
        Ok(match self {
            Self::Cloisonne => Box::new(cloisonne::Cloisonne::new(scene, grid)?),
            Self::Iced => Box::new(iced::Iced::new(scene, grid)?),
            #[cfg(feature = "gpui")]
            Self::Gpui => Box::new(gpui::Gpui::new(scene, grid)?),
            #[cfg(feature = "slint")]
            Self::Slint => Box::new(slint::Slint::on_gpu(scene, grid)?),
            #[cfg(feature = "slint")]
            Self::SlintCpu => Box::new(slint::Slint::on_cpu(scene, grid)?),
            #[cfg(not(feature = "gpui"))]
            Self::Gpui => return Err("left out: build with `--features gpui`".into()),
            #[cfg(not(feature = "slint"))]
            Self::Slint | Self::SlintCpu => {
                return Err("left out: build with `--features slint`".into());
            }
            Self::Egui => Box::new(egui::Egui::new(scene, grid)?),
            Self::Vello => Box::new(vello::Vello::new(scene, grid)?),
        })
    }
}
