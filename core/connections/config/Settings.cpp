#include "lockscope/connections/config/Settings.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Reading.h"

#include <QTextStream>

namespace lockscope::connections::config {

namespace {

QString relaxed(const QString& key)
{
    return key.toLower().remove('-').remove('_');
}

} // namespace

tl::unexpected<Error> badLine(int line, const QString& cause)
{
    return fail(ErrorCode::InvalidInput, Tr::tr("Line %1: %2").arg(line).arg(cause));
}

tl::unexpected<Error> Setting::refuse(const QString& cause) const
{
    return badLine(line, Tr::tr("%1: %2").arg(escaped(key.toUtf8()), cause));
}

void Settings::set(const Setting& setting)
{
    m_settings.insert(relaxed(setting.key), setting);
}

const Setting* Settings::find(const QString& key) const
{
    const auto found = m_settings.constFind(relaxed(key));
    return found == m_settings.constEnd() ? nullptr : &*found;
}

bool Settings::hasSection(const QString& key) const
{
    const auto prefix = relaxed(key) + '.';
    const auto next = m_settings.lowerBound(prefix);
    return find(key) != nullptr || (next != m_settings.end() && next.key().startsWith(prefix));
}

Result<QList<Settings>> readDocuments(const QString& path)
{
    constexpr qint64 largestConfig = qint64{1} << 20;
    const auto bytes = readFile(path, largestConfig);
    if (!bytes)
        return fail(bytes.error());

    // Comments are often in a legacy encoding, so only a value that is needed is refused for not being UTF-8.
    auto text = QTextStream(*bytes).readAll().replace("\r\n", "\n").replace('\r', '\n');
    return path.endsWith(".properties", Qt::CaseInsensitive) ? parseProperties(text) : parseYaml(std::move(text));
}

} // namespace lockscope::connections::config
