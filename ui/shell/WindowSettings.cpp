#include "ui/shell/WindowSettings.h"

#include <QFileInfo>
#include <QStorageInfo>

namespace lockscope::ui {

namespace {

constexpr int settingsVersion = 1;

} // namespace

WindowSettings::WindowSettings()
    : m_file(QSettings::IniFormat, QSettings::UserScope, "lockscope", "window")
{
}

Result<> WindowSettings::usable() const
{
    if (m_file.value("version").toInt() <= settingsVersion)
        return {};
    return fail(ErrorCode::Storage,
                Tr::tr("%1 was written by a newer lockscope. It is left as it is, and the window's layout will not be "
                       "remembered.")
                    .arg(m_file.fileName()));
}

QVariant WindowSettings::value(const QString& key) const
{
    return usable() ? m_file.value(key) : QVariant();
}

QVariantMap WindowSettings::values() const
{
    QVariantMap all;
    for (const auto& key : m_file.allKeys())
        all[key] = value(key);
    return all;
}

void WindowSettings::setValue(const QString& key, const QVariant& value)
{
    // When the disk runs full as it saves, Qt 6.4 puts the stump in the file's place.
    constexpr qint64 ample = 1 << 20;
    const QStorageInfo disk(QFileInfo(m_file.fileName()).path());
    if (!usable() || (disk.isValid() && disk.bytesAvailable() < ample))
        return;
    m_file.setValue("version", settingsVersion);
    m_file.setValue(key, value);
}

} // namespace lockscope::ui
