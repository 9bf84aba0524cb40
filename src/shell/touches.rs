//! Turns the finger and pen contacts on a window into one pointer, and pinches.

use kurbo::Point;
use winit::event::TouchPhase;

use crate::{Input, PointerButton, PointerKind};

#[derive(Default)]
pub(super) struct Touches {
    /// The contacts that count: the first is the pointer, and a second makes a pinch of both.
    down: Vec<(u64, Point)>,
    /// Whether the contacts have been a pinch, after which none is the pointer until all lift.
    has_pinched: bool,
    /// The id of the last contact that hovered. Hovering is winit's only sign of a pen.
    hovering: Option<u64>,
    /// What the first contact is.
    kind: PointerKind,
}

impl Touches {
    pub fn inputs(&mut self, id: u64, phase: TouchPhase, at: Point) -> Vec<Input> {
        use TouchPhase::*;
        let (moved, index) =
            (Input::PointerMoved(at), self.down.iter().position(|down| down.0 == id));
        match (phase, index) {
            (Started, None) if self.down.is_empty() => {
                let is_pen = self.hovering == Some(id);
                self.kind = if is_pen { PointerKind::Pen } else { PointerKind::Finger };
                self.has_pinched = false;
                self.down.push((id, at));
                vec![
                    Input::PointerKind(self.kind),
                    moved,
                    Input::PointerDown(PointerButton::Primary),
                ]
            }
            // A hand that rests beside a pen is no pinch.
            (Started, None) if self.down.len() == 1 && self.kind == PointerKind::Finger => {
                self.has_pinched = true;
                self.down.push((id, at));
                vec![Input::PointerCancelled]
            }
            (Moved, None) if self.down.is_empty() && !self.has_pinched => {
                self.hovering = Some(id);
                vec![moved]
            }
            (_, None) => Vec::new(),
            (Started | Moved, Some(index)) => {
                let before = std::mem::replace(&mut self.down[index].1, at);
                match self.down.get(1 - index) {
                    Some(&(_, other)) => vec![
                        Input::PointerMoved(at.midpoint(other)),
                        Input::Pinch(at.distance(other) / before.distance(other)),
                    ],
                    None => Vec::from_iter((!self.has_pinched).then_some(moved)),
                }
            }
            (Ended | Cancelled, Some(index)) => {
                self.down.remove(index);
                let mut inputs = match phase {
                    Ended if !self.has_pinched => {
                        vec![moved, Input::PointerUp(PointerButton::Primary)]
                    }
                    _ => vec![Input::PointerCancelled],
                };
                self.has_pinched &= !self.down.is_empty();
                inputs.push(Input::PointerLeft);
                inputs
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TouchPhase::*;
    use super::*;

    /// All but the moves.
    fn play(steps: &[(u64, TouchPhase, f64)]) -> String {
        let mut touches = Touches::default();
        let all =
            steps.iter().flat_map(|&(id, phase, x)| touches.inputs(id, phase, Point::new(x, 0.0)));
        let all = all.filter(|input| !matches!(input, Input::PointerMoved(_) | Input::PointerLeft));
        Vec::from_iter(all.map(|input| format!("{input:?}").replace("Pointer", ""))).join(" ")
    }

    #[test]
    fn a_finger_taps_after_a_pen_has_hovered() {
        let tap = play(&[(1, Moved, 0.0), (2, Started, 5.0), (1, Moved, 9.0), (2, Ended, 5.0)]);
        assert_eq!(tap, "Kind(Finger) Down(Primary) Up(Primary)");
    }

    #[test]
    fn a_pen_draws_on_under_a_resting_hand() {
        let hand = [(2, Started, 50.0), (2, Moved, 60.0), (2, Ended, 60.0)];
        let stroke =
            [&[(1, Moved, 0.0), (1, Started, 0.0)], &hand[..], &[(1, Ended, 9.0)]].concat();
        assert_eq!(play(&stroke), "Kind(Pen) Down(Primary) Up(Primary)");
    }

    #[test]
    fn two_fingers_pinch_and_click_nothing() {
        let spread = [(1, Started, 0.0), (2, Started, 10.0), (3, Started, 7.0), (2, Moved, 20.0)];
        let lift = [(1, Ended, 0.0), (2, Moved, 30.0), (2, Ended, 30.0), (3, Ended, 7.0)];
        let expected = "Kind(Finger) Down(Primary) Cancelled Pinch(2.0) Cancelled Cancelled";
        assert_eq!(play(&[spread, lift].concat()), expected);
    }
}
