//! The algorithms on ranges.

/// The longest range that an expression may make from a number.
const LONGEST: usize = 1 << 24;

/// `size()`
pub fn count<T>(items: &[T]) -> i64 {
    items.len() as i64
}

/// `items[index]`
pub fn at<T: Clone>(items: &[T], index: i64) -> Option<T> {
    items.get(usize::try_from(index).ok()?).cloned()
}

/// `SmallVector<T>(count, item)`
pub fn repeat<T: Clone>(item: T, count: i64) -> Option<Vec<T>> {
    usize::try_from(count).ok().filter(|&count| count <= LONGEST).map(|count| vec![item; count])
}

/// `llvm::any_of`
pub fn any_of<T: Clone>(items: &[T], test: impl Fn(T) -> Option<bool>) -> Option<bool> {
    items.iter().cloned().map(test).find(|outcome| *outcome != Some(false)).unwrap_or(Some(false))
}

/// `llvm::all_of`
pub fn all_of<T: Clone>(items: &[T], test: impl Fn(T) -> Option<bool>) -> Option<bool> {
    none_of(items, |item| Some(!test(item)?))
}

/// `llvm::none_of`
pub fn none_of<T: Clone>(items: &[T], test: impl Fn(T) -> Option<bool>) -> Option<bool> {
    Some(!any_of(items, test)?)
}

/// `llvm::count_if`
pub fn count_if<T: Clone>(items: &[T], test: impl Fn(T) -> Option<bool>) -> Option<i64> {
    items.iter().cloned().map(|item| test(item).map(i64::from)).sum()
}

/// `llvm::map_range`
pub fn map<T: Clone, U>(items: &[T], function: impl Fn(T) -> Option<U>) -> Option<Vec<U>> {
    items.iter().cloned().map(function).collect()
}

/// `ArrayRef::drop_front`
pub fn drop_front<T>(items: &[T], count: i64) -> Option<&[T]> {
    items.get(usize::try_from(count).ok()?..)
}

/// `ArrayRef::drop_back`
pub fn drop_back<T>(items: &[T], count: i64) -> Option<&[T]> {
    items.get(..items.len().checked_sub(usize::try_from(count).ok()?)?)
}

/// `ArrayRef::take_front`
pub fn take_front<T>(items: &[T], count: i64) -> Option<&[T]> {
    items.get(..items.len().min(usize::try_from(count).ok()?))
}

/// `ArrayRef::take_back`
pub fn take_back<T>(items: &[T], count: i64) -> Option<&[T]> {
    items.get(items.len().saturating_sub(usize::try_from(count).ok()?)..)
}
