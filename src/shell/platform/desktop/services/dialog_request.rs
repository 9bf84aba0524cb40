//! Adapts a request for a file dialog to what the system's dialogs understand.

use crate::driver::DialogRequest;
use crate::system::ServiceError;

/// What a dialog does with several filters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filters {
    /// The user chooses among them.
    Listed,
    /// The dialog allows the extensions of all filters together, and has no wildcard.
    Merged,
}

impl Filters {
    pub const OF_SYSTEM: Self = if cfg!(target_os = "macos") { Self::Merged } else { Self::Listed };
}

pub(super) fn adapt(
    mut request: DialogRequest,
    filters: Filters,
) -> Result<DialogRequest, ServiceError> {
    // Windows ignores a relative folder, and the portal has a working folder of its own. The parent
    // of a bare file name is the empty path, which `absolute` refuses.
    if let Some(folder) = &mut request.folder {
        *folder =
            std::path::absolute(std::path::Path::new(".").join(&folder)).map_err(|error| {
                ServiceError::Failed(format!("cannot start in {}: {error}", folder.display()))
            })?;
    }
    for (_, extensions) in &mut request.filters {
        if extensions.is_empty() || extensions.iter().any(|own| matches!(&**own, "" | "*")) {
            *extensions = vec!["*".into()];
        }
    }
    if filters == Filters::Merged && request.filters.iter().any(|(_, own)| *own == ["*"]) {
        request.filters.clear();
    }
    Ok(request)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::DialogKind;

    fn request(folder: &str, extensions: &[&str]) -> DialogRequest {
        let filters = extensions.iter().map(|&own| ("Files".into(), vec![own.into()])).collect();
        let (kind, folder) = (DialogKind::Open, Some(folder.into()));
        DialogRequest { kind, title: None, folder, name: None, filters }
    }

    #[test]
    fn a_relative_folder_is_within_the_apps_working_folder() {
        let here = std::env::current_dir().unwrap();
        for (given, wanted) in [("docs", here.join("docs")), ("", here.clone())] {
            assert_eq!(adapt(request(given, &[]), Filters::Listed).unwrap().folder, Some(wanted));
        }
    }

    #[test]
    fn merged_filters_allow_every_file_if_one_of_them_does() {
        let left = |extensions, kind| adapt(request(".", extensions), kind).unwrap().filters.len();
        assert_eq!(left(&["png", "*"], Filters::Merged), 0);
        assert_eq!(left(&["png", ""], Filters::Merged), 0);
        assert_eq!(left(&["png", "txt"], Filters::Merged), 2);
        assert_eq!(left(&["png", "*"], Filters::Listed), 2);
    }
}
