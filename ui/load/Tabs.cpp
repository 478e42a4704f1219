#include "ui/load/Tabs.h"

#include <QVariant>

namespace lockscope::ui {

QTabBar* makeTabBar(const QString& name, const char* look)
{
    auto* tabs = new QTabBar;
    tabs->setAccessibleName(name);
    tabs->setProperty("look", QString::fromLatin1(look));
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setElideMode(Qt::ElideNone);
    return tabs;
}

} // namespace lockscope::ui
