#pragma once

#include "lockscope/base/Result.h"

#include <QSettings>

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

} // namespace lockscope::ui
