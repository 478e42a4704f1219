#include "lockscope/connections/config/Readers.h"
#include "lockscope/connections/config/Settings.h"
#include "lockscope/connections/config/Stack.h"

#include <QRegularExpression>

namespace lockscope::connections::config {

namespace {

/// The one of a variable's usual names that is in use. No standard says which would win.
QString usedName(const Settings& settings, Values& values, const QStringList& names)
{
    const Setting* used = nullptr;
    auto name = names.front();
    for (const auto& other : names) {
        const auto* setting = settings.find(other);
        if (setting == nullptr || setting->value.isEmpty())
            continue;
        if (used != nullptr && used->value != setting->value)
            values.refuse(other, Tr::tr("%1 has another value. Keep one.").arg(name));
        used = setting;
        name = other;
    }
    return name;
}

/// Some libraries read the URL, and some the parts.
void checkPartsMatchUrl(Values& values, const QString& urlName, const QString& databaseName,
                        const redis::Server& server)
{
    const auto host = values.text("REDIS_HOST");
    const auto check = [&](const QString& name, bool matches) {
        if (!matches)
            values.refuse(
                name, Tr::tr("%1 says otherwise. Make the two the same, or give the server with --url.").arg(urlName));
    };
    check("REDIS_HOST", host.isEmpty() || host.compare(server.host, Qt::CaseInsensitive) == 0);
    check("REDIS_PORT", values.number("REDIS_PORT", 1, USHRT_MAX).value_or(server.port) == server.port);
    check(databaseName, values.number(databaseName, 0, INT_MAX).value_or(server.database) == server.database);
}

Found readRedisVariables(const Settings& settings)
{
    Values values(settings, Values::Dialect::Shell);
    const auto url = usedName(settings, values, {"REDIS_URL", "REDIS_URI", "REDIS_DSN"});
    const auto database = usedName(settings, values, {"REDIS_DB", "REDIS_DATABASE"});
    for (const auto& setting : settings.all()) {
        const bool listsNodes = setting.key.startsWith("REDIS_SENTINEL") || setting.key.startsWith("REDIS_CLUSTER_");
        if (listsNodes && !QStringList{"", "false", "0"}.contains(setting.value))
            values.refuse(setting.key, Tr::tr("Its meaning differs between libraries. Give the server with --url."));
    }

    Imported imported;
    auto& server = imported.server;
    if (!values.text(url).isEmpty()) {
        server = values.addresses(url);
        checkPartsMatchUrl(values, url, database, server);
    } else if (!values.text("REDIS_HOST").isEmpty()) {
        readHostAndPort(settings, values, "REDIS_HOST", "REDIS_PORT", imported);
        server.database = values.number(database, 0, INT_MAX).value_or(0);
    } else if (!values.error()) {
        return std::nullopt;
    }
    if (server.user.isEmpty())
        server.user = values.text(usedName(settings, values, {"REDIS_USERNAME", "REDIS_USER"})).toUtf8();
    if (server.password.isEmpty())
        server.password = values.password("REDIS_PASSWORD", imported.missingPassword);
    if (values.flag("REDIS_TLS") || values.flag("REDIS_SSL")
        || QStringList{"tls", "rediss"}.contains(values.text("REDIS_SCHEME")))
        server.tls.emplace();
    return values.finish(imported);
}

qsizetype closingQuote(const QString& text, qsizetype opening)
{
    for (auto i = opening + 1; i < text.size(); ++i) {
        if (text[i] == text[opening])
            return i;
        if (text[i] == u'\\' && text[opening] == u'"')
            ++i;
    }
    return -1;
}

qsizetype endOfLine(const QString& text, qsizetype from)
{
    const auto end = text.indexOf('\n', from);
    return end < 0 ? text.size() : end;
}

} // namespace

Result<Stack> dotenvStack(Files& files, const LaunchOptions& /*choice*/)
{
    const auto own = files.readMerged(files.named());
    if (!own)
        return fail(own.error());
    // Some libraries lay this file over the named one, and some do not.
    if (const QString local = files.named() + ".local"; QFileInfo(local).isFile()) {
        for (const auto& setting : files.readMerged(local).value_or(Settings()).all()) {
            const auto* same = own->find(setting.key);
            if (setting.key.contains("REDIS") && (same == nullptr || same->value != setting.value))
                return setting.refuse(
                    Tr::tr("It may override the named file. Name this file, or give the server with --url."));
        }
    }
    Stack stack{.settings = *own, .sources = {.files = {files.nameOf(files.named())}}};
    // Libraries that load such a file leave a variable alone that is already set.
    stack.settings.overlay(environmentSettings());
    return stack;
}

Found readDotenv(Files& files, const Settings& settings)
{
    Found found = std::nullopt;
    for (const auto& other :
         {readSpring(files, settings), settings.hasSection("quarkus") ? readQuarkus(files, settings) : Found(),
          readRedisVariables(settings)}) {
        if (!other)
            return other;
        if (*found && *other && (*found)->server.label() != (*other)->server.label()) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("Its variables name both %1 and %2. Give the server with --url.")
                            .arg((*found)->server.label(), (*other)->server.label()));
        }
        if (!*found)
            found = other;
    }
    return found;
}

Result<QList<Settings>> parseDotenv(const QString& text)
{
    // Docker Compose and the dotenv of Node.js and Ruby also take a colon.
    static const QRegularExpression assignment(R"(\A\s*(?:export\s+)?([\w.-]+)(?:\s*=\s*|:\s+))");
    static const QRegularExpression comment(R"((\A|\s)#.*)");
    static const QRegularExpression escape(R"(\\(["\\$]))");
    QList<Setting> variables;
    int number = 1;
    for (qsizetype start = 0; start < text.size(); ++number) {
        const auto line = text.sliced(start, endOfLine(text, start) - start);
        auto end = start + line.size();
        if (const auto match = assignment.match(line); match.hasMatch()) {
            Setting variable{match.captured(1), line.sliced(match.capturedEnd()), number};
            if (variable.value.startsWith('"') || variable.value.startsWith('\'')) {
                const auto opening = start + match.capturedEnd();
                const auto closing = closingQuote(text, opening);
                if (closing < 0)
                    return badLine(number, Tr::tr("A quote is not closed."));
                variable.value = text.sliced(opening + 1, closing - opening - 1);
                variable.isLiteral = text[opening] == u'\'' || variable.value.contains("\\${");
                if (text[opening] == u'"')
                    variable.value.replace(escape, "\\1");
                number += static_cast<int>(variable.value.count('\n'));
                end = endOfLine(text, closing);
            } else {
                variable.value = variable.value.remove(comment).trimmed();
                // Laravel's word for no value.
                if (variable.value == "null" || variable.value == "(null)")
                    variable.value.clear();
            }
            variables << variable;
        }
        start = end + 1;
    }
    return QList<Settings>{Settings::ofVariables(variables)};
}

} // namespace lockscope::connections::config
