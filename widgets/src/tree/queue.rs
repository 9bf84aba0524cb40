use super::WidgetId;

/// Nodes waiting for a pass, by their depth in the tree.
#[derive(Default)]
pub(crate) struct DepthQueue {
    /// The last level is never empty.
    levels: Vec<Vec<WidgetId>>,
}

impl DepthQueue {
    pub fn push(&mut self, depth: u16, id: WidgetId) {
        let depth = usize::from(depth);
        if self.levels.len() <= depth {
            self.levels.resize_with(depth + 1, Vec::new);
        }
        self.levels[depth].push(id);
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn take_deepest(&mut self) -> Option<Vec<WidgetId>> {
        let level = self.levels.pop();
        self.trim();
        level
    }

    pub fn take_shallowest(&mut self) -> Option<Vec<WidgetId>> {
        let level = self.levels.iter_mut().find(|level| !level.is_empty()).map(std::mem::take);
        self.trim();
        level
    }

    fn trim(&mut self) {
        while self.levels.pop_if(|level| level.is_empty()).is_some() {}
    }
}
