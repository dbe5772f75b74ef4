//! The IR, text forms and transform interpreter that generated ops plug into.
