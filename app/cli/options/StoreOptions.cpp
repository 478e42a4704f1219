#include "cli/options/StoreOptions.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/history/Hosts.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"

namespace lockscope::cli {

StoreOptions::StoreOptions(CLI::App& parser)
    : m_server(parser)
{
    app::addValue(parser, "NAME", m_name, unescaped, Tr::tr("Only this lock, by its exact name"));
    app::addText(parser, "--owner", m_search,
                 Tr::tr("Only this name, owner, client id, nickname or pasted Redisson exception"));
    app::addDuration(parser, "--since", m_since, Tr::tr("Only what happened this long ago or later"));
    parser.add_option("--limit", m_limit, Tr::tr("How many, newest first (100)").toStdString())
        ->check(CLI::Range(1, 1'000'000));
}

Result<inspect::StoreQuery> StoreOptions::query(Console& console, const inspect::ClientNames& clientNames) const
{
    inspect::StoreQuery query{
        .search = inspect::Search(m_search.value_or(""), clientNames), .name = m_name, .limit = m_limit};
    if (m_since)
        query.sinceMs = inspect::epochMsAt(now() - *m_since);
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
