#include "ui/widgets/Notice.h"

#include "lockscope/base/Time.h"

#include <QEvent>

namespace lockscope::ui {

Notice::Notice()
    : MessageBar(Closing::ByUser)
{
    setProperty("floats", true);
    m_timeout.setSingleShot(true);
    m_timeout.callOnTimeout(this, [this] {
        if (underMouse())
            m_timeout.start(2s);
        else
            clear();
    });
    connect(this, &MessageBar::said, this, [this](Tone tone, const QString& text, bool hasRemedy) {
        place();
        if (tone == Tone::Accent && hasRemedy)
            m_timeout.stop();
        else
            m_timeout.start((tone == Tone::Good && !hasRemedy ? 4s : 12s) + text.size() * 40ms);
    });
}

void Notice::floatOver(QWidget* area)
{
    setParent(area);
    hide();
    area->installEventFilter(this);
}

bool Notice::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        place();
    return false;
}

void Notice::place()
{
    const auto room = parentWidget()->rect().adjusted(2 * theme::gap, 0, -2 * theme::gap, -6 * theme::gap);
    const int width = std::min(room.width(), theme::widthOfDigits(90));
    const int height = std::min(heightForWidth(width), room.height());
    setGeometry(room.center().x() - width / 2, room.bottom() - height, width, height);
    raise();
}

} // namespace lockscope::ui
