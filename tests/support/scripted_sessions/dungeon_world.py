"""Four hours of Dungeon World, with a GM who writes things down when there is a lull."""

from tests.support.campaign import found

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SHEETS = {
    "fighter": {
        "name": "Hanne Brock", "pronouns": "she/her", "scores": (16, 13, 15, 8, 12, 9),
        "description": "Twenty years a caravan guard, home in Pellam to bury her father.",
        "picks": {
            "race": "human", "alignment": "good", "defenses": "chainmail-and-gear",
            "extra": ["shield", "coins"], "weapon-base": "hammer", "weapon-range": "close",
            "enhancements": ["glows", "huge"], "weapon-look": "ancient",
        },
    },
    "cleric": {
        "name": "Brother Osk", "pronouns": "he/him", "scores": (13, 8, 15, 9, 16, 12),
        "description": "Travelling gravedigger. Charges by the foot.",
        "picks": {
            "race": "dwarf", "alignment": "good", "defenses": "chainmail", "armament": "mace",
            "extra": "healing-potion", "domain": "civilization", "petition": "offering",
        },
    },
    "thief": {
        "name": "Tick", "scores": (9, 16, 12, 13, 8, 15), "outfit": "somebody else's good coat",
        "picks": {
            "race": "human", "alignment": "neutral", "armament": "dagger-and-short-sword",
            "ranged": "ragged-bow", "extra": "adventuring-gear", "poison": "goldenroot",
        },
    },
    "wizard": {
        "name": "Ilvane", "pronouns": "they/them", "scores": (8, 15, 12, 16, 13, 9),
        "description": "An assayer's apprentice who asked one question too many.",
        "picks": {
            "race": "elf", "alignment": "neutral", "defenses": "books-and-potions",
            "armament": "staff", "extra": "antitoxins",
            "spellbook": ["magic-missile", "contact-spirits", "alarm"],
        },
    },
}  # fmt: skip


def play():
    table = _Table()
    table.in_town()
    table.on_the_road()
    table.in_the_counting_house()
    table.in_the_mine()
    table.home_again()
    table.packing_up()
    return table.gm


class _Table:
    """The stretches of the evening, in order, and what one leaves for the next."""

    def __init__(self):
        self.gm = found("dungeon-world", name="The Salt Marches")
        self.hanne, self.osk, self.tick = map(self._join, ("fighter", "cleric", "thief"))
        self.doubt = self.tick.write_bond(with_=self.osk, text="Osk's prayers are a racket.")
        self.osk.write_bond(with_=self.tick, text="Tick has never done a thing for nothing.")
        self.hanne.write_bond(with_=self.tick, text="I will get Tick home in one piece.")

    def _join(self, class_):
        sheet = dict(_SHEETS[class_])
        scores = dict(zip(_ABILITIES, sheet.pop("scores"), strict=True))
        player = self.gm.invite(name=f"The {class_}'s player")
        return player.create(class_=class_, attributes=scores, **sheet)

    def _pack(self, template, count, **fields):
        made = self.gm.add_npc(template=template, count=count, **fields)
        return [event["subject_id"] for event in made.receipt["events"]]

    def in_town(self):
        gm, hanne, osk, tick = self.gm, self.hanne, self.osk, self.tick
        self.reeve = gm.add_npc(
            name="Reeve Ferrant",
            pronouns="she/her",
            description="Runs Pellam. Gloves indoors, and a great deal of lavender.",
        )["id"]
        self.sale = gm.add_note(
            text="The hive was never stolen. Ferrant sold it to the saltworks for one penny.",
            about=[self.reeve],
            visibility="gm",
        )
        gm.start_session()
        gm.start_scene(place="Pellam churchyard", town=True)
        issa = gm.add_npc(name="Widow Issa", description="Keeps the town's bees.")["id"]
        gm.add_note(
            text="In Pellam the dead lie still once their names are told to the old hive. It went "
            "missing at harvest. Eleven people have since got up out of their graves and walked "
            "off north, and last night Hanne's father made it twelve.",
            about=[hanne, issa],
        )
        self.hive = gm.add_thread(
            title="Bring back the telling hive",
            text="Issa offers 60 coin. The bees will not outlive the first hard frost.",
            about=[issa],
        )["id"]
        self.frost = gm.add_clock(name="Hard frost", segments=4)
        osk.move("commune", inputs={"spells": ["cure-light-wounds", "bless"]})
        graves = osk.move("discern-realities", 4, 3, note="Cart ruts by the graves, white dust.")
        osk.seat.choose(graves, "happened")
        hanne.move("spout-lore", 2, 3)
        tick.move("parley", 5, 4, target=self.reeve, note="20 up front. She blames road bandits.")
        tick.change_barter(amount=20, reason="advance")

        gm.start_scene(place="Market", town=True)
        gm.add_npc(name="Cheese man", minor=True)
        osk.add_gear(item="bandages")
        tick.move("supply", 2, 2, note="wants a bee suit")
        tick.add_gear(name="Net curtain", price=2)
        hanne.add_gear(item="dungeon-rations", price=3)
        tick.move("tricks-of-the-trade", 4, 4)
        tick.add_gear(name="Half a cheese")
        hanne.seat.roll_dice(roll="1d6", dice=[4], note="who carries the tent")

    def on_the_road(self):
        gm, hanne, osk, tick = self.gm, self.hanne, self.osk, self.tick
        gm.start_scene(place="The north road")
        journey = "undertake-a-perilous-journey"
        osk.move(journey, 3, 4, inputs={"job": "quartermaster"})
        hanne.move(journey, 5, 3, inputs={"job": "trailblazer"})
        tick.move(journey, 1, 4, inputs={"job": "scout"})
        for hero in (hanne, osk, tick):
            hero.move("mark-rations")
        first, second, third = self._pack("bandit", 3)
        tick.suffer_harm(from_=first, dice=[4])
        hanne.seat.choose(
            hanne.move("hack-and-slash", 5, 4, target=first), "avoid", damage_dice=[7]
        )
        tick.seat.choose(tick.move("volley", 3, 3, target=second), "ammo", damage_dice=[2])
        osk.move("hack-and-slash", 2, 1, target=second)
        gm.undo(hanne.suffer_harm(from_=second, dice=[5]), reason="wrong sheet")
        osk.suffer_harm(from_=second, dice=[5])
        hanne.move("hack-and-slash", 3, 3, target=second, damage_dice=[5])
        hanne.suffer_harm(from_=second, dice=[3])
        tick.move("parley", 6, 3, target=third, note="Let go, with the cheese, for what he knows.")
        gm.edit_npc(third, name="Dob", description="Sixteen, and bad at banditry.")
        gm.add_note(
            text="The bandits never touched the hive. They were carters at Whitlow saltworks "
            "until the whole shift was sacked at harvest, yet more salt comes out than ever.",
            about=[third, self.hive],
        )
        tick.change_barter(amount=7)
        for hero in (hanne, osk, tick):
            hero.move("make-camp")
        hanne.move("take-watch", 4, 4, note="a badger")
        gm.edit_clock(self.frost, filled=2)

    def in_the_counting_house(self):
        gm, hanne, osk, tick = self.gm, self.hanne, self.osk, self.tick
        gm.start_scene(place="Whitlow saltworks, the counting house")
        tick.move("defy-danger", 5, 4, stat="dex")
        osk.move("defy-danger", 4, 4, stat="dex")
        tick.move("trap-expert", 3, 4)
        tick.spend_hold("trap-expert", option="trap")
        tick.move("tricks-of-the-trade", 1, 2)
        door = hanne.move("bend-bars-lift-gates", 4, 2, note="Someone is locked in the strongroom.")
        hanne.seat.choose(door, "quick", "no-damage")

        ilvane = self.ilvane = self._join("wizard")
        ilvane.move("prepare-spells", inputs={"spells": ["magic-missile", "contact-spirits"]})
        ilvane.write_bond(with_=hanne, text="Hanne broke a door for me. I pay my debts.")
        ilvane.move("bag-of-books")
        ilvane.move("spout-lore", 4, 4, note="The dead follow the hive, and work where it is kept.")
        desk = tick.move("discern-realities", 5, 5, situations=["about-crime"], note="The ledger!")
        tick.seat.choose(desk, "happened", "in-control", "useful")
        gm.edit_note(self.sale, visibility="table")
        self.ledger = tick.gain(name="Whitlow ledger", description="Ferrant's seal is on page 40.")
        why = gm.add_thread(title="Why did the reeve sell the hive?", about=[self.reeve])["id"]
        slip = gm.add_note(
            text="Ferrant died of a fever in August. Nobody has noticed, and she means to keep "
            "her name from the bees.",
            about=[self.reeve, why],
        )
        tick.change_barter(amount=45, reason="petty cash")
        gm.edit_note(slip, visibility="gm")
        gm.add_thread(
            title="Magister Quill is salting away an army",
            text="Ilvane's master owns Whitlow, and had them locked up. The salt preserves troops.",
            about=[ilvane],
            visibility="gm",
        )

    def in_the_mine(self):
        gm, hanne, osk, tick, ilvane = self.gm, self.hanne, self.osk, self.tick, self.ilvane
        gm.start_scene(place="The deep gallery")
        ilvane.move("light", 5, 4)
        foreman = gm.add_npc(
            template="bandit-king",
            name="The Foreman",
            health=16,
            visibility="gm",
            pronouns="he/him",
        )
        diggers = self._pack("zombie", 4)
        father = self.father = diggers[3]
        gm.edit_npc(father, name="Aldo Brock", description="Hanne's father, with a pick.")
        hanne.move("defy-danger", 2, 2, stat="wis", note="She calls out to him.")
        gm.edit_npc(foreman, visibility="table")
        osk.move("bless", 5, 4, target=hanne)
        hanne.move("hack-and-slash", 3, 2, target=diggers[0], damage_dice=[9])
        hanne.suffer_harm(from_=diggers[0], dice=[6])
        ilvane.move("magic-missile", 6, 3, target=diggers[0], damage_dice=[3, 2])
        tick.move("volley", 1, 3, target=diggers[1])
        tick.suffer_harm(from_=diggers[1], dice=[5])
        osk.move("turn-undead", 4, 3)
        gm.edit_npc(
            foreman,
            name="Corvin Slake",
            description="Overseer of Whitlow. Drives the dead with a bee smoker.",
        )
        stab = tick.move("backstab", 4, 2, target=foreman)
        tick.seat.choose(stab, "damage", damage_dice=[3, 2])
        hanne.move("hack-and-slash", 1, 1, target=foreman)
        hanne.suffer_harm(from_=foreman, dice=[9, 4])
        cure = osk.move("cure-light-wounds", 4, 3, target=hanne)
        osk.seat.choose(cure, "forget", effect_dice=[2])
        bolt = ilvane.move("magic-missile", 3, 3, target=foreman)
        ilvane.seat.choose(bolt, "attention", damage_dice=[4, 1])
        hanne.move("defend", 4, 3, target=ilvane)
        hanne.spend_hold("defend", option="redirect")
        hanne.suffer_harm(from_=foreman, dice=[3, 8])
        blow = hanne.move("hack-and-slash", 5, 4, target=foreman)
        hanne.seat.choose(blow, "press", damage_dice=[8, 4])
        gm.add_note(text="Slake kicks out the pit prop as he falls. The roof starts to go.")
        grab = tick.move("defy-danger", 2, 2, stat="dex", note="Goes back in for the hive.")
        osk.seat.choose(osk.move("aid-or-interfere", 5, 4, target=tick, play=grab), "aid")
        self.skep = tick.gain(name="The telling hive", weight=2, description="Half the bees left.")
        tick.mark_debility(debility="shaky")
        hanne.move("defy-danger", 3, 3, stat="str", note="Holds the beam up until all are out.")
        hanne.suffer_harm(roll="2d8", dice=[7, 6], ignores_armour=True, source="the roof")
        gates = hanne.move(
            "last-breath", 5, 3, note="Death will let her go if her father digs for ever instead."
        )
        hanne.seat.choose(gates, "refuse")

    def home_again(self):
        gm, osk, tick, ilvane = self.gm, self.osk, self.tick, self.ilvane
        gm.start_scene(place="The north road", characters=[osk, tick, ilvane])
        gm.acting_for(tick).correct_character(health=16, reason="that bite was a 3, not a 5")
        osk.move("bandages", target=tick)
        for hero in (osk, tick, ilvane):
            hero.move("mark-rations")
        gm.edit_clock(self.frost, filled=3)
        ilvane.move("contact-spirits", 2, 1, note="Asks who owns Whitlow. Something else listens.")
        gm.add_thread(title="Where did the other half of the swarm go?")

        gm.start_scene(place="Issa's orchard", town=True, characters=[osk, tick, ilvane])
        tick.drop_gear(self.skep)
        gm.edit_thread(
            self.hive, status="resolved", outcome="Back on its stand, a day ahead of the frost."
        )
        osk.change_barter(amount=60, reason="Issa's reward")
        tick.give_barter(to=osk, amount=45, reason="for Hanne's headstone")
        tick.give_gear(self.ledger, to=ilvane)
        osk.add_gear(name="Hanne's hammer", weight=2)

    def packing_up(self):
        gm, hanne, osk, tick = self.gm, self.hanne, self.osk, self.tick
        tick.propose_resolution(
            self.doubt, new_bond={"with": osk, "text": "Osk and I will make Ferrant answer for it."}
        )
        osk.seat.acting_for(tick).answer_resolution(self.doubt, agree=True)
        gm.end_session(
            1,
            answers={"learned": True, "overcame": True, "looted": False},
            personal={hanne.id: ["alignment"], tick.id: ["alignment"], osk.id: ["alignment"]},
        )

        # The next morning.
        gm.edit_session(1, title="Telling the Bees")
        gm.add_note(
            text="Osk told the bees thirteen names, Aldo Brock's next to last and Hanne's last. "
            "Up at Whitlow the digging stopped. The reeve's house was shuttered, her horse gone.",
            about=[osk, hanne, self.father, self.reeve],
            session=1,
        )
        gm.add_note(text="Next game is the 14th. Bring a new character if yours is under a hill.")
