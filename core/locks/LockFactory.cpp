#include "lockscope/locks/LockFactory.h"

#include "lockscope/base/Escaping.h"

namespace lockscope {

LockFactory::LockFactory(const LockClient& client, QByteArray prefix, QHash<QString, LockPreset> presets)
    : m_client(&client)
    , m_prefix(std::move(prefix))
    , m_presets(std::move(presets))
{
}

Lock LockFactory::lock(const QByteArray& name, LockKind kind) const
{
    return m_client->lock(m_prefix + name, kind);
}

Result<Lock> LockFactory::fromPreset(const QString& preset, const QByteArray& name) const
{
    const auto found = m_presets.find(preset);
    if (found == m_presets.end())
        return fail(ErrorCode::InvalidInput, Tr::tr("There is no lock preset “%1”.").arg(escaped(preset.toUtf8())));
    auto made = lock(found->prefix + name, found->kind);
    made.setDefaults({.wait = found->wait, .lease = found->lease});
    return made;
}

Result<MultiLock> LockFactory::multiFromPreset(const QString& preset, const QByteArrayList& names) const
{
    std::vector<Lock> members;
    for (const auto& name : names) {
        const auto member = fromPreset(preset, name);
        if (!member)
            return fail(member.error());
        members.push_back(*member);
    }
    return MultiLock::of(members);
}

} // namespace lockscope
