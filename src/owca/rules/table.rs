//! A list that notices when it is changed, so that no rule has to remember to say so.

pub struct Table<T> {
    pub rows: Vec<Row<T>>,
    /// The names of columns that a save had and the game does not use.
    pub extra_columns: Vec<String>,
    pub changed: bool,
}

/// A value, and what the store must remember about its row.
pub struct Row<T> {
    pub value: T,
    /// The line that it was loaded from, or 0.
    pub line: usize,
    /// Its cells in the extra columns. Blank ones at the end are left out.
    pub extra: Vec<String>,
}

impl<T> Row<T> {
    fn new(value: T) -> Row<T> {
        Row { value, line: 0, extra: Vec::new() }
    }
}

impl<T> Table<T> {
    pub fn new(values: impl IntoIterator<Item = T>) -> Table<T> {
        let rows = values.into_iter().map(Row::new).collect();
        Table { rows, extra_columns: Vec::new(), changed: false }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().map(|row| &row.value)
    }

    pub fn push(&mut self, value: T) {
        self.rows.push(Row::new(value));
        self.changed = true;
    }

    /// Removes every value that `is_it`.
    pub fn remove(&mut self, is_it: impl Fn(&T) -> bool) {
        self.rows.retain(|row| !is_it(&row.value));
        self.changed = true;
    }
}

impl<T: Clone + PartialEq> Table<T> {
    /// Changes the first value that `is_it`, and tells whether there was one.
    pub fn update(&mut self, is_it: impl Fn(&T) -> bool, change: impl FnOnce(&mut T)) -> bool {
        self.update_nth(0, is_it, change)
    }

    /// As `update`, but passes over the first `n` such values.
    pub fn update_nth(
        &mut self,
        n: usize,
        is_it: impl Fn(&T) -> bool,
        change: impl FnOnce(&mut T),
    ) -> bool {
        let Some(row) = self.rows.iter_mut().filter(|row| is_it(&row.value)).nth(n) else {
            return false;
        };
        let before = row.value.clone();
        change(&mut row.value);
        self.changed |= row.value != before;
        true
    }
}
