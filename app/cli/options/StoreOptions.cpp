#include "cli/options/StoreOptions.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/Hosts.h"

namespace lockscope::cli {

StoreOptions::StoreOptions(CLI::App& parser)
    : m_server(parser)
{
    app::addValue(parser, "NAME", m_name, unescaped, Tr::tr("Only this lock, by its exact name"));
    app::addText(parser, "--owner", m_search,
                 Tr::tr("Only this name, owner, client id, nickname or pasted Redisson exception"));
    app::addTime(parser, "--since", m_sinceMs, Tr::tr("Only from this time on: ISO 8601, or how long ago"));
    app::addTime(parser, "--until", m_untilMs, Tr::tr("Only up to this time, likewise"));
    parser.add_option("--limit", m_limit, Tr::tr("How many, newest first (100)").toStdString())
        ->check(CLI::Range(1, 1'000'000));
}

Result<inspect::StoreQuery> StoreOptions::query(Console& console, const inspect::ClientNames& clientNames) const
{
    inspect::StoreQuery query{.search = inspect::Search(m_search.value_or(""), clientNames),
                              .name = m_name,
                              .sinceMs = m_sinceMs,
                              .untilMs = m_untilMs,
                              .limit = m_limit};
    if (m_untilMs && m_sinceMs > m_untilMs)
        return fail(ErrorCode::InvalidInput, Tr::tr("--since is later than --until."));
    if (!m_server.isGiven())
        return query;
    return m_server.connection(console).map([&](const connections::Connection& connection) {
        query.server = connection.server.label();
        return query;
    });
}

inspect::ClientNames loadClientNames(Console& console)
{
    QStringList problems;
    auto clientNames = inspect::loadClientNames(problems);
    for (const auto& problem : std::as_const(problems))
        console.say(problem);
    return clientNames;
}

} // namespace lockscope::cli
