#include "ui/shell/Settings.h"

namespace lockscope::ui {

namespace {

constexpr int settingsVersion = 1;

} // namespace

Settings::Settings()
    : m_file(QSettings::IniFormat, QSettings::UserScope, "lockscope", "window")
{
}

Result<> Settings::usable() const
{
    if (m_file.value("version").toInt() <= settingsVersion)
        return {};
    return fail(ErrorCode::Storage,
                Tr::tr("%1 was written by a newer lockscope. It is left as it is, and the window's layout will not be "
                       "remembered.")
                    .arg(m_file.fileName()));
}

QVariant Settings::value(const QString& key) const
{
    return usable() ? m_file.value(key) : QVariant();
}

QVariantMap Settings::values() const
{
    QVariantMap all;
    for (const auto& key : m_file.allKeys())
        all[key] = value(key);
    return all;
}

void Settings::setValue(const QString& key, const QVariant& value)
{
    if (!usable())
        return;
    m_file.setValue("version", settingsVersion);
    m_file.setValue(key, value);
}

} // namespace lockscope::ui
