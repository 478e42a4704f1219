#pragma once

#include <QVariantList>

namespace lockscope {

/// Rows as RFC 4180 text in UTF-8, safe to open in a spreadsheet. The heading is the first row.
///
/// A cell is a QString, a number, a bool, or a null QVariant for what is not known. Text that a spreadsheet would run
/// as a formula gets an apostrophe in front; numbers never do. If any text is not ASCII, a byte order mark comes first,
/// without which Excel takes the file for the local code page.
[[nodiscard]] QByteArray toCsv(const QList<QVariantList>& rows);
/// The same for many rows, which are made one at a time.
[[nodiscard]] QByteArray toCsv(qsizetype count, const std::function<QVariantList(qsizetype)>& rowAt);

/// Text with an apostrophe wherever a spreadsheet would start a formula.
[[nodiscard]] QString withoutFormulas(QString text);

} // namespace lockscope
