#include "ui/widgets/MessageBar.h"

#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"

#include <QPushButton>

namespace lockscope::ui {

namespace {

const char* iconOfTone(Tone tone)
{
    switch (tone) {
    case Tone::Good:
        return "check";
    case Tone::Warning:
        return "warning";
    case Tone::Danger:
        return "error";
    default:
        return "info";
    }
}

/// A file can have a problem on every line, and the bar must not outgrow the screen.
QString firstLinesOf(const QString& text)
{
    constexpr int mostLines = 5;
    const auto lines = text.count(u'\n') + 1;
    if (lines <= mostLines + 1)
        return text;
    return MessageBar::tr("%1\n… and %2 more")
        .arg(text.section(u'\n', 0, mostLines - 1), QString::number(lines - mostLines));
}

} // namespace

MessageBar::MessageBar(Closing closing)
    : m_icon(new IconView(theme::iconSize + 2))
    , m_text(makeParagraph())
    , m_remedyButton(named("remedy", new QPushButton))
{
    setProperty("look", "bar");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_remedyButton->setAutoDefault(false);

    auto* row = makeLayout<QHBoxLayout>(this, theme::gap);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addWidget(m_remedyButton);
    if (closing == Closing::ByUser) {
        auto* dismiss = makeIconButton("close", tr("Dismiss"));
        connect(dismiss, &QToolButton::clicked, this, &MessageBar::clear);
        row->addWidget(dismiss);
    }

    // A copy, since a remedy usually replaces the message that offered it.
    connect(m_remedyButton, &QPushButton::clicked, this, [this] { Remedy(m_remedy).perform(); });
    hide();
}

void MessageBar::say(Tone tone, const QString& text, Remedy remedy)
{
    m_remedy = std::move(remedy);
    setTone(this, tone);
    m_icon->setIcon(theme::icon(iconOfTone(tone), tone));
    m_text->setText(firstLinesOf(text));
    m_remedyButton->setText(withoutMnemonic(m_remedy.label));
    m_remedyButton->setVisible(!m_remedy.label.isEmpty());
    show();
    Q_EMIT said(tone, m_text->text(), !m_remedy.label.isEmpty());
}

void MessageBar::clear()
{
    m_text->clear();
    hide();
}

} // namespace lockscope::ui
