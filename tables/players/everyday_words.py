"""Words so usual at a table that they say nothing about a player who took one as a name."""

_WORDS = """
a about ace aces again all also am an and any are as at back bad bank be beat because been best bet
bets big blackjack bot bust but by bye can card cards cheat cheating chip chips club come could
count cup day deal dealer deck did do double down even final for friday from fun game get gg gift go
good got great guest ha had haha hand hands has have he hello her here hey hi high him his hit host
how i if in insurance is it its jack just king last let like lol lose lost low luck lucky man max
may me min monday more my new next nice night no not now of off oh ok okay on one or our out play
played player please push queen ready refund room round rude saturday seat see she shoe so soft some
sorry spam split stand sunday table ten test than thanks that the their them then there they this
thursday time to too tournament tuesday two up us wait was we wednesday well were what when who why
will win wins with won would wow yeah yes you your
"""
EVERYDAY_WORDS = frozenset(_WORDS.split())
