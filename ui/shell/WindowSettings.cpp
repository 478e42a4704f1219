#include "ui/shell/WindowSettings.h"

#include "ui/widgets/Columns.h"
#include "ui/widgets/TableView.h"

#include <QFileInfo>
#include <QSplitter>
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

namespace {

/// Those of its dialogs are left out.
template <typename Part>
QList<Part*> namedParts(const QWidget& window)
{
    auto parts = window.findChildren<Part*>();
    parts.removeIf([&window](const Part* part) { return part->objectName().isEmpty() || part->window() != &window; });
    return parts;
}

QString columnsKey(const TableView& table)
{
    return "columns/" + table.objectName();
}

} // namespace

QVariantMap layoutOf(const QWidget& window)
{
    QVariantMap layout{{"geometry", window.saveGeometry()}};
    for (const auto* splitter : namedParts<QSplitter>(window))
        layout[splitter->objectName()] = splitter->saveState();
    for (const auto* table : namedParts<TableView>(window)) {
        if (table->columns())
            layout[columnsKey(*table)] = table->columns()->choices().join(u' ');
    }
    return layout;
}

void applyLayout(const QVariantMap& layout, QWidget& window)
{
    window.restoreGeometry(layout["geometry"].toByteArray());
    applySplitters(layout, window);
    for (const auto* table : namedParts<TableView>(window)) {
        if (table->columns())
            table->columns()->setChoices(layout[columnsKey(*table)].toString().split(u' '));
    }
}

void applySplitters(const QVariantMap& layout, QWidget& window)
{
    for (auto* splitter : namedParts<QSplitter>(window))
        splitter->restoreState(layout[splitter->objectName()].toByteArray());
}

} // namespace lockscope::ui
