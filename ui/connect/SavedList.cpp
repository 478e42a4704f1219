#include "ui/connect/SavedList.h"

#include "lockscope/connections/Store.h"
#include "ui/connect/Colours.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

SavedList::SavedList()
{
    setAccessibleName(tr("Saved connections"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize(iconBesideText);
    setFixedWidth(widthOfLetters(fontMetrics(), 26));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    connect(this, &QListWidget::currentRowChanged, this, &SavedList::chosen);
}

Result<> SavedList::reload(const QString& selected)
{
    const QSignalBlocker quiet(this);
    const auto saved = connections::store::all();
    m_saved = saved.value_or(QList<connections::Connection>());
    clear();
    setCurrentItem(new QListWidgetItem(theme::icon("add"), tr("New connection"), this));
    for (const auto& one : std::as_const(m_saved)) {
        const auto icon = theme::icon(one.isLocked ? "locked" : "server", toneOf(one.colour));
        auto* row = new QListWidgetItem(icon, one.label, this);
        row->setToolTip(plainToolTip(one.label + '\n' + one.server.urlWithoutPassword()));
        if (one.label == selected)
            setCurrentItem(row);
    }
    return saved.map([](const auto&) {});
}

std::optional<connections::Connection> SavedList::current() const
{
    return currentRow() > 0 ? std::optional(m_saved[currentRow() - 1]) : std::nullopt;
}

} // namespace lockscope::ui
