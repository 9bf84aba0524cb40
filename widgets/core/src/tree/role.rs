macro_rules! roles {
    ($($role:ident)*) => {
        /// What kind of thing a widget is to a screen reader. The names follow WAI-ARIA's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "WAI-ARIA defines each")]
        pub enum Role {
            $($role),*
        }

        impl Role {
            pub(crate) fn to_accesskit(self) -> accesskit::Role {
                match self {
                    $(Self::$role => accesskit::Role::$role),*
                }
            }
        }
    };
}

roles! {
    Alert Button Canvas Cell CheckBox ColorWell ColumnHeader ComboBox Dialog Grid GridCell Group
    Heading Image Label Link List ListBox ListBoxOption ListItem Log Menu MenuBar MenuItem
    MenuItemCheckBox MultilineTextInput Navigation PasswordInput ProgressIndicator RadioButton
    RadioGroup Row RowGroup ScrollView Slider SpinButton Splitter Status Switch Tab TabList
    TabPanel Table TextInput Toolbar Tooltip Tree TreeItem Window
    Blockquote Code Document EditableComboBox
    AlertDialog Application Article Banner Caption Complementary ContentInfo Definition Feed Figure
    Form Main Marquee Math MenuItemRadio Meter Note Paragraph Region RowHeader ScrollBar Search
    SearchInput Term Timer TreeGrid
}
