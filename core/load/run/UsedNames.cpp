#include "lockscope/load/run/UsedNames.h"

#include <QBitArray>
#include <QtEndian>

namespace lockscope::load::engine {

namespace {

qsizetype bytesForBits(qsizetype bits)
{
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

} // namespace

UsedNames::UsedNames(int slotCount)
    : m_isUsed(slotCount)
{
}

QByteArray UsedNames::packed() const
{
    QBitArray bits(std::ssize(m_isUsed));
    for (Slot slot = 0; slot < bits.size(); ++slot)
        bits.setBit(slot, contains(slot));
    return qCompress(QByteArray(bits.bits(), bytesForBits(bits.size())));
}

void UsedNames::addPacked(const QByteArray& packed)
{
    // It starts with its size, which qUncompress() would allocate unseen.
    const auto size = bytesForBits(std::ssize(m_isUsed));
    if (packed.size() < qsizetype{sizeof(quint32)} || qFromBigEndian<quint32>(packed.constData()) != size)
        return;
    const auto bytes = qUncompress(packed);
    if (bytes.size() != size)
        return;
    const auto bits = QBitArray::fromBits(bytes.constData(), std::ssize(m_isUsed));
    for (Slot slot = 0; slot < bits.size(); ++slot) {
        if (bits.testBit(slot))
            add(slot);
    }
}

} // namespace lockscope::load::engine
