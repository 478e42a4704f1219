#pragma once

#include "lockscope/base/Result.h"

#include <QSettings>
#include <QVariantMap>

class QWidget;

namespace lockscope::ui {

/// How the window was left: `lockscope/window.ini` in the user's configuration folder. Never a password, and never
/// whether changes were allowed. A file of a newer version is neither read nor written.
class WindowSettings {
public:
    WindowSettings();

    [[nodiscard]] Result<> usable() const;
    [[nodiscard]] QVariant value(const QString& key) const;
    [[nodiscard]] QVariantMap values() const;
    void setValue(const QString& key, const QVariant& value);
    /// Takes in what other copies of the program have saved.
    void reload() { m_file.sync(); }

private:
    QSettings m_file;
};

/// A window's size and place, its named splitters, and the columns of its named tables, by their keys in the settings.
[[nodiscard]] QVariantMap layoutOf(const QWidget& window);
/// Whatever `layout` lacks is left as it is, but for columns, which are reset.
void applyLayout(const QVariantMap& layout, QWidget& window);
void applySplitters(const QVariantMap& layout, QWidget& window);

} // namespace lockscope::ui
