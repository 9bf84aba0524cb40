//! The longhands of `transition` and `animation`.

use super::*;

properties! {
    table motion in look.motion: Timing {
        /// Each list repeats to the length of `transition-property` or `animation-name`. An empty
        /// list stands for the initial value.
    };

    TransitionProperty(Rc<[Target]>) ["transition-property"]
            => properties: Rc<[Target]> = Rc::default(),
        parse: list(transition_target), compute: copied, mix: never, affects: Timing,
        rust: WithOthers;
    TransitionDuration(Rc<[Seconds]>) ["transition-duration"]
            => transition_durations: Rc<[Seconds]> = Rc::default(),
        parse: list(duration), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    TransitionEasing(Rc<[Easing]>) ["transition-timing-function"]
            => transition_easings: Rc<[Easing]> = Rc::default(),
        parse: list(easing), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    TransitionDelay(Rc<[Seconds]>) ["transition-delay"]
            => transition_delays: Rc<[Seconds]> = Rc::default(),
        parse: list(time), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationName(Rc<[Source]>) ["animation-name"] => names: Rc<[Source]> = Rc::default(),
        parse: list(animation_source), compute: copied, mix: never, affects: Timing,
        rust: WithOthers;
    AnimationDuration(Rc<[Seconds]>) ["animation-duration"]
            => durations: Rc<[Seconds]> = Rc::default(),
        parse: list(duration), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationEasing(Rc<[Easing]>) ["animation-timing-function"]
            => easings: Rc<[Easing]> = Rc::default(),
        parse: list(easing), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationDelay(Rc<[Seconds]>) ["animation-delay"] => delays: Rc<[Seconds]> = Rc::default(),
        parse: list(time), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationCount(Rc<[Runs]>) ["animation-iteration-count"] => counts: Rc<[Runs]> = Rc::default(),
        parse: list(iteration_count), compute: copied, mix: never, affects: Timing,
        rust: WithOthers;
    AnimationDirection(Rc<[PlayDirection]>) ["animation-direction"]
            => directions: Rc<[PlayDirection]> = Rc::default(),
        parse: list(keyword), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationFill(Rc<[Fill]>) ["animation-fill-mode"] => fills: Rc<[Fill]> = Rc::default(),
        parse: list(keyword), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    AnimationState(Rc<[PlayState]>) ["animation-play-state"]
            => states: Rc<[PlayState]> = Rc::default(),
        parse: list(keyword), compute: copied, mix: never, affects: Timing, rust: WithOthers;
    ---
    /// `transition`: makes some properties move to each new value. It replaces any earlier one.
    fn transition(self, transition: Transition) -> Self {
        self.transitions([transition])
    }

    /// Several transitions, or none. Of two for the same property, the later counts.
    fn transitions(mut self, transitions: impl IntoIterator<Item = Transition>) -> Self {
        self.style_mut().put_transitions(transitions);
        self
    }

    /// `animation`: plays keyframes over the style. It replaces any earlier one.
    fn animation(self, animation: Animation) -> Self {
        self.animations([animation])
    }

    /// Several animations at once, or none. Of two that set a property, the later counts.
    fn animations(mut self, animations: impl IntoIterator<Item = Animation>) -> Self {
        self.style_mut().put_animations(animations);
        self
    }
}
