#include "ui/load/ConsentDialog.h"

#include "lockscope/load/limits/Headroom.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QPushButton>

namespace lockscope::ui {

ConsentDialog::ConsentDialog(const LoadTest& test, const QString& place, BackgroundWork& background, QWidget* parent)
    : ConfirmDialog(tr("Put this server under load?"), tr("Start load test"), parent)
    , m_headroom(named("headroom", new MessageBar))
    , m_calls(background)
{
    auto lines = test.consentText(place).split(u'\n');
    auto* warning = new MessageBar;
    addNote(warning);
    warning->say(Tone::Warning, lines.takeFirst());
    for (const auto& line : std::as_const(lines))
        addNote(makeParagraph(line));
    addNote(m_headroom);
    m_headroom->say(Tone::Accent, tr("Checking free connections and memory…"));
    confirmButton()->setEnabled(false);
    m_calls.start(
        load::readHeadroom(&m_calls.scheduler(), test.target().server.value(), m_calls.stopToken()),
        [this, needs = test.needs()](const Result<load::Headroom>& headroom) {
            const auto fits = headroom.and_then([&](const auto& spare) { return load::checkHeadroom(needs, spare); });
            confirmButton()->setEnabled(fits.has_value());
            if (!fits)
                return m_headroom->say(Tone::Danger, fits.error().message);
            m_headroom->say(isFullyKnown(*headroom) ? Tone::Accent : Tone::Warning, describeHeadroom(needs, *headroom));
        });
}

} // namespace lockscope::ui
