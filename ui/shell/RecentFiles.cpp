#include "ui/shell/RecentFiles.h"

#include "ui/shell/WindowSettings.h"
#include "ui/widgets/Controls.h"

#include <QFileInfo>

namespace lockscope::ui {

namespace {

/// Each has a digit to choose it by.
constexpr qsizetype mostRecentFiles = 9;

} // namespace

RecentFiles::RecentFiles(WindowSettings& settings, QWidget* parent)
    : QMenu(tr("Recent &Files"), parent)
    , m_settings(settings)
{
    menuAction()->setEnabled(!paths().isEmpty());
    theme::keepScaled(this, [this] { menuAction()->setVisible(!theme::isPresenting()); });
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
}

void RecentFiles::add(const QString& path)
{
    m_settings.reload();
    auto all = QStringList(QFileInfo(path).absoluteFilePath()) + paths();
    all.removeDuplicates();
    setPaths(all.mid(0, mostRecentFiles));
}

QStringList RecentFiles::paths() const
{
    return m_settings.value("recentFiles").toStringList().mid(0, mostRecentFiles);
}

void RecentFiles::setPaths(const QStringList& paths)
{
    m_settings.setValue("recentFiles", paths);
    menuAction()->setEnabled(!paths.isEmpty());
}

void RecentFiles::fill()
{
    clear();
    for (int number = 1; const auto& path : paths()) {
        // A tab would start the column of shortcuts.
        const auto shown = fontMetrics().elidedText(path.simplified(), Qt::ElideMiddle, theme::widthOfDigits(70));
        addAction(QStringLiteral("&%1  %2").arg(QString::number(number++), withoutMnemonic(shown)), this,
                  [this, path] { Q_EMIT chosen(path); });
    }
    addSeparator();
    addAction(tr("&Clear the List"), this, [this] { setPaths({}); });
}

} // namespace lockscope::ui
