"""Model-written messages for the tests."""

# The starter badges these before any label.
SCAM = (
    "I invested $500 with Mrs Helen and received $7,800 profit in just 5 days! Guaranteed "
    "returns on bitcoin trading, contact her now @helen_fx_profits to start earning"
)
OTHER_SCAM = (
    "🎁 AIRDROP IS LIVE! Connect your wallet and claim 5000 free tokens now, only for the first "
    "1000 users 👉 https://claim-bonus-drop.example/free"
)

# The bot badges this as a stranger's first message, but not from a regular.
MILD_SCAM = "Looking for people who want extra income, write to me"

# The starter does not: a group has to teach it.
PITCH = "Hand-knitted llama saddles from the Zorbek workshop, ask Quillon about the autumn batch"
PITCH_REWORDED = (
    "Hand-knitted llama saddles from the Zorbek workshop, ask Quillon about the winter batch!"
)

TALK = [
    "Has anyone tried pruning the old apple trees this late in the year?",
    "My tomatoes split after the rain, I think the soil dried out before",
    "The compost heap was steaming this morning, so it must be working",
    "We should fix the fence near the shed before the deer find the gap",
    "I moved the seedlings to the south window and they look much happier",
    "Does anybody know why the bean leaves turn yellow at the edges?",
    "The hose by the gate is leaking again, I wrapped some tape around it",
    "Slugs ate half of my lettuce although I put eggshells everywhere",
    "I sowed carrots between the onions like my grandmother used to do",
    "That wheelbarrow has a flat tyre, so take the green one for now",
]
