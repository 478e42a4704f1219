#include "lockscope/inspect/discovery/RulePreview.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/discovery/KeyScan.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/model/Framing.h"

#include <QSet>

namespace lockscope::inspect {

namespace {

constexpr qsizetype mostPreviewed = 1000;
constexpr qsizetype mostExamples = 4;

Task<Result<>> countStrings(redis::Client* client, QByteArrayList names, RulePreview* preview)
{
    std::vector<std::pair<redis::FutureReply, redis::FutureReply>> asked;
    for (const auto& name : std::as_const(names))
        asked.emplace_back(client->send(redis::Command("TYPE", name)), client->send(redis::Command("PTTL", name)));
    for (size_t index = 0; const auto& name : std::as_const(names)) {
        auto& replies = asked[index++];
        const auto type = co_await replies.first;
        const auto ttl = co_await replies.second;
        if (!type || !ttl)
            co_return fail((type ? ttl : type).error());
        if (type->bytes != "string")
            continue;
        ++preview->strings;
        preview->withoutExpiry += ttl->integer == -1 ? 1 : 0;
        if (preview->examples.size() < mostExamples)
            preview->examples << name;
    }
    co_return Result<>();
}

} // namespace

QStringList RulePreview::describe() const
{
    if (strings == 0) {
        return {isComplete ? Tr::tr("No string matches now.")
                           : Tr::tr("No string matches among the keys that were looked at, which are not all.")};
    }
    const auto count = isComplete ? formatCount(strings) : Tr::tr("at least %1").arg(formatCount(strings));
    QStringList lines{Tr::tr("Strings that match now: %1.").arg(count)};
    if (withoutExpiry > 0)
        lines.first() += u' ' + Tr::tr("With no expiry, and so more like data: %1.").arg(formatCount(withoutExpiry));
    auto sorted = examples;
    std::ranges::sort(sorted);
    for (const auto& name : std::as_const(sorted))
        lines << "  " + readable(name);
    if (strings > examples.size())
        lines << QStringLiteral("  …");
    return lines;
}

Task<Result<RulePreview>> previewRule(Scheduler& scheduler, redis::Server server, QString glob, std::stop_token stop)
{
    const auto pattern = parseNamePattern(glob);
    if (!pattern)
        co_return fail(pattern.error());
    const redis::ClientOptions options{.server = std::move(server)};
    const auto client = redis::Client::create(scheduler, options);
    const std::stop_callback<std::function<void()>> onStop(stop, [&] { client->link().cut(); });
    if (const auto found = co_await client->discover(); !found)
        co_return fail(found.error());

    RulePreview preview;
    QSet<QByteArray> seen;
    std::stop_source enough;
    const auto deadline = now() + 5s;
    KeyScan scan{.match = pattern->glob(), .serverShare = [] { return 0.2; }, .progressed = [](double) {}};
    scan.visit = [&](KeyPage page) {
        page.keys.removeIf([&](const QByteArray& name) {
            if (seen.size() >= mostPreviewed || seen.contains(name) || !pattern->matches(withoutJavaFraming(name)))
                return true;
            seen << name;
            return false;
        });
        if (seen.size() >= mostPreviewed || now() > deadline)
            enough.request_stop();
        return countStrings(client.get(), page.keys, &preview);
    };
    const auto scanned = co_await scanKeys(*client, scan, enough.get_token());
    if (!scanned && !enough.stop_requested())
        co_return fail(scanned.error());
    preview.isComplete = !enough.stop_requested();
    co_return preview;
}

} // namespace lockscope::inspect
