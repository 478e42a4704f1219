#pragma once

#include <QVariantMap>

class QWidget;

namespace lockscope::ui {

/// A window's size and place, its named splitters, and the columns of its named tables, by their keys in the settings.
[[nodiscard]] QVariantMap layoutOf(const QWidget& window);
/// Whatever `layout` lacks is left as it is, but for columns, which are reset.
void applyLayout(const QVariantMap& layout, QWidget& window);
void applySplitters(const QVariantMap& layout, QWidget& window);

} // namespace lockscope::ui
