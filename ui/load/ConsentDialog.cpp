#include "ui/load/ConsentDialog.h"

#include "lockscope/load/limits/Headroom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QPushButton>

namespace lockscope::ui {

ConsentDialog::ConsentDialog(const LoadTest& test, const QString& place, QWidget* parent)
    : ConfirmDialog(tr("Put this server under load?"), tr("Start load test"), parent)
    , m_headroom(named("headroom", new MessageBar))
{
    auto lines = test.consentText(place).split(u'\n');
    auto* warning = new MessageBar;
    addNote(warning);
    warning->say(Tone::Warning, lines.takeFirst());
    for (const auto& line : std::as_const(lines))
        addNote(makeParagraph(line));
    addNote(m_headroom);
    m_headroom->say(Tone::Accent, tr("Asking the server what it can spare…"));
    confirmButton()->setEnabled(false);
    m_scope.spawn(checkHeadroom(test.target().server.value(), test.needs()));
}

Task<> ConsentDialog::checkHeadroom(redis::Server server, load::Needs needs)
{
    const auto headroom = co_await load::readHeadroom(&m_scheduler, server, m_scope.stopToken());
    const auto fits = headroom.and_then([&](const auto& spare) { return load::checkHeadroom(needs, spare); });
    confirmButton()->setEnabled(fits.has_value());
    if (!fits) {
        m_headroom->say(Tone::Danger, fits.error().message);
        co_return;
    }
    m_headroom->say(isFullyKnown(*headroom) ? Tone::Accent : Tone::Warning, describeHeadroom(needs, *headroom));
}

} // namespace lockscope::ui
