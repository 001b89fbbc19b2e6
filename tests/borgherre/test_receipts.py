"""What each order needs, whether its lack refuses or only warns, and what the receipt reckons."""

import pytest

from tests.borgherre.borderland import borderland
from tests.verdicts import assert_verdict, copied, remarks

WAR = "declare war on Torvald\n"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("build roads in Home", "refused has that already"),
        ("build roads in Peak", "refused B-ACT-05"),
        ("build roads in Mark", "warned rule or occupy"),
        ("build wooden bridge in Home", "refused B-R-53"),
        ("build stone bridge from Home to Wood", "refused B-R-53"),
        ("build palace from Home to Port", "refused B-R-53"),
        ("build stone bridge from Home to Port\nbuild stone bridge from Port to Home", "warned"),
        ("build palace in Home\nbuild palace in Home", "warned under way"),
        ("fortify temple in Home", "refused You have no"),
        ("fortify Mark", "warned rule or occupy"),
        ("fortify Home\nfortify Home", "warned under way"),
        ("contest Home", "refused B-ACT-23"),
        ("contest Far", "refused B-ACT-23"),
        ("contest law in Far", "refused B-ACT-21"),
        ("contest law in Home", "refused No rival"),
        ("contest source in Home", "warned No rival"),
        ("contest temple in Home", "refused Several rivals"),
        ("contest temple of Kari in Home", "accepted"),
        ("contest Mark\ncontest Mark", "warned contested already"),
        ("relent in Mark", "warned B-R-41"),
        ("ally with Astrid", "refused other than yourself"),
        ("ally with Torvald", "warned at war"),
        ("ally with Sigrid", "refused allies already"),
        ('propose trade "wool" to Sigrid\npropose trade "wool" to Torvald', "accepted"),
        ("demand Far from Sigrid", "refused Sigrid does not rule Far"),
        ("offer Far to Kari", "refused Astrid does not rule Far"),
        ("propose peace to Kari", "warned not at war"),
        ("end alliance with Kari", "warned no such treaty"),
        ("convert 3 gb", "accepted"),
        ("convert 4 gb", "warned B-INC-02"),
        ("convert 10 gb", "refused convert 9 GB more"),
        ("convert 3000 gp", "refused whole GB"),
        ("convert 0 gb", "refused whole GB"),
        ("cash out 1 gb", "refused B-R-22"),
        ("borrow 1 gb from Astrid", "refused other than yourself"),
        ("grant 0 gb", "refused B-ACT-02"),
        ("grant 1 gb to Astrid", "refused B-ACT-02"),
        ("grant 90 gb", "accepted"),
        ("grant 91 gb", "warned B-R-08"),
        ('decree "peace" in Mark', "warned rule or occupy"),
        ("move Infantry 2 to Home", "refused already"),
        ("move Infantry 2 to Peak", "refused No way"),
        ("move Infantry 2 to Far", "refused No way"),
        ("move Infantry 2 to Vale also Infantry 2 to Wood", "refused one place only"),
        ("move 2 infantry to Vale", "refused several provinces"),
        ("move 3 infantry to Vale", "accepted"),
        ("move 4 infantry to Vale", "warned so many"),
        ("disband Infantry 2\ndisband Infantry 2", "refused"),
        ("muster undead in Home", "refused only from rituals"),
        ("muster knights in Home", "refused level 4"),
        ("muster 3 cavalry in Home", "accepted"),
        ("muster 3 cavalry in Home\nmuster militia in Home", "refused B-ACT-12"),
        ("muster militia in Mark", "warned B-R-35"),
        ("disband all +91 rp", "warned B-ACT-10"),
        ("disband all +90 rp", "accepted"),
        ("disband castle in Wood", "refused no castle"),
        ("disband castle in Deep", "refused no castle"),
        ("rule law in Home", "refused B-PROV-04"),
        ("rule source in Home", "refused B-PROV-05"),
        ("rule guild in Home\nrule guild in Home", "warned B-PROV-04"),
        ("rule Port", "refused B-R-05"),
        ("rule Mark", "warned B-ACT-34"),
        ("create law in Home", "refused B-R-10"),
        ("create law in Wood\ncreate law in Wood", "warned B-R-10"),
        ("create ley line from Wood to Home", "refused B-R-44"),
        ("create ley line from Home to Home", "refused B-ACT-28"),
        ("create ley line from Home to Mark", "refused B-ACT-28"),
        ("create ley line from Home to Far\ncreate ley line from Home to Far", "warned B-ACT-28"),
        ("create route from Home to Home", "refused B-R-16"),
        ("create route from Home to Port\ncreate route from Home to Port", "warned B-R-16"),
        ("create route from Home to Mark", "warned Mark needs roads"),
        ("create route from Home to Port with Kari", "warned Kari needs a guild"),
        ("create sea route from Home", "warned coastal"),
        ("tax Mark heavy", "warned B-R-14"),
        ("stance hold at 50%", "refused Only a withdrawal"),
        ("dismiss lieutenant Bo", "refused no lieutenant"),
        ("travel to Wood\ntravel to Port", "refused once a month"),
        ("wait\ntravel to Wood\nwait\ntravel to Port", "accepted"),
        ("wait\nwait\nwait\nwait", "refused B-TURN-01"),
        ("rule Port\nwait\nwait\nwait", "refused B-R-05"),
        ("declare war on Astrid", "refused other than yourself"),
        ("declare war on Sigrid", "warned End the alliance"),
        ("march all to Peak", "refused B-WAR-03"),
        ("march Infantry 2 to Home", "warned already"),
        ("march Infantry 2 to Mark", "warned B-R-50"),
        ("march Infantry 2 to Far", "warned B-ACT-25"),
        (WAR + "wait\nmarch Infantry 2 to Mark", "warned B-R-50"),
        ("garrison Infantry 2", "accepted"),
        ("garrison Infantry 2 and Infantry 3", "refused room for 1 more"),
        ("garrison Archers 1", "warned in the castle already"),
        ("garrison Infantry 5", "warned has a castle"),
        ("garrison Home with Infantry 5", "warned are not in Home"),
        ("sally Infantry 2", "warned in no castle"),
        ("assault Mark", "warned No enemy castle"),
        ("assault Home", "warned No enemy castle"),
        (WAR + "assault Deep", "refused needs artillery"),
        ("muster artillery in Port\nassault Deep", "warned B-R-50"),
        ("muster artillery in Port\n" + WAR + "assault Deep", "accepted"),
        ("attack outlaws in Wood", "accepted"),
        ("attack in Home", "warned an enemy there"),
        ("attack in Mark", "warned an enemy there"),
        (WAR + "march Infantry 2 to Mark\nattack in Mark", "accepted"),
        ("plunder Home", "refused your own"),
    ],
)
def test_what_an_order_needs(post, expected):
    assert_verdict(borderland(), "astrid", post, expected)


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("learn alchemy", "refused already"),
        ("cast alchemy for 1 gb in Port", "refused B-RIT-02"),
        ("cast alchemy for 1 gb\ncast alchemy for 1 gb", "refused once a quarter"),
        ("cast alchemy for 23 gb", "warned B-R-08"),
        ("cast bless army on all", "warned one province"),
        ("cast bless army on Militia 1", "refused serve a regent"),
        ("cast bless army on Pikemen 1", "refused B-RIT-02"),
        ("cast mass destruction on Infantry 2", "refused your own"),
        ("cast mass destruction on Militia 1", "warned Travel there first"),
        ("cast mass destruction on 1 unit in Mark", "warned Travel there first"),
        ("cast transport Infantry 2 to Home", "warned already"),
        ("cast transport Infantry 2 to Port", "refused a ley line between them"),
        ("cast transport Infantry 5 to Home", "accepted"),
        ("cast transport Militia 1 to Home", "accepted"),
        ("cast far sight on Isle", "refused B-R-90"),
        ("cast far sight on Far from Port", "refused B-RIT-02"),
        ("cast conjure castle in Home", "refused B-R-91"),
        ("cast conjure castle in Wood\ncast conjure castle in Wood", "accepted"),
        ("cast conjure castle in Wood\ncast conjure castle 2 in Wood", "refused B-R-91"),
        ("dismiss castle in Home", "refused your conjuring"),
        ("cast raze on Wood", "refused no such fortification"),
        ("cast raze on temple of Kari in Home", "refused no such fortification"),
        ("cast raze on law of Kari in Home", "refused no such fortification"),
        ("cast raze on source of Kari in Home", "warned no such source"),
        ("cast raze on source of Kari in Wood", "warned Travel there first"),
        ("travel to Wood\ncast raze on Home", "warned Travel there first"),
        ("cast raze on Home by 2 levels", "accepted"),
        ("cast raze on Home by 3 levels", "refused only 2 levels"),
        ("cast compel on Home to agitate up", "refused another regent"),
        ("cast compel on temple of Torvald in Mark to agitate up", "refused Torvald has no"),
        ("cast compel on source of Torvald in Mark to agitate up", "warned no such source"),
        ("cast compel on Mark to contest province", "refused could not be obeyed"),
        ("cast compel on Infantry 2 to invade Mark", "refused another regent"),
        ("cast compel on Militia 1 to invade Mark", "refused another regent"),
        ("cast compel on Militia 1 and Pikemen 1 to invade Mark", "refused one regent"),
        ("cast compel on 1 unit of Torvald in Mark to invade Deep", "warned their own land"),
        ("cast compel on 1 unit of Torvald in Mark to invade Far", "warned no way"),
        ("cast compel on 1 unit of Torvald in Mark to invade Vale", "accepted"),
        ("cast dispel in Home", "warned know of no ritual"),
        ("cast dispel warding in Home", "warned You find no"),
        ("cast warding on Home\ncast drought on Home\ncast dispel in Home", "refused Several"),
        ("cast warding on Home\ncast dispel in Home and Far", "refused B-R-81"),
        ("cast undead legion in Wood", "warned B-R-87"),
        ("cast summon 5 giants", "refused more than 4"),
        ("cast drought on Home and Home", "refused only once"),
        ("cast drought on Home and Far", "refused must border"),
        ('save against honesty in Home to "lie"', "warned not under Honesty"),
        ("create ley line from Home to Peak\ncast summon giants in Peak", "refused No troops can"),
        ("create ley line from Home to Far\ncast summon giants in Far", "warned only as allies"),
        ("create ley line from Home to Vale\ncast summon giants in Vale", "accepted"),
        ("create ley line from Home to Far\ncast transport Infantry 2 to Far", "warned B-R-96"),
        ("create ley line from Home to Far\ntravel to Far\ncast undead legion", "warned B-ACT-25"),
    ],
)
def test_what_a_ritual_needs(post, expected):
    assert_verdict(borderland(), "astrid", post, expected)


@pytest.mark.parametrize(
    ("seat", "post", "expected"),
    [
        ("kari", "learn alchemy", "refused Ritual Casting"),
        ("torvald", "cast alchemy for 1 gb", "refused B-RIT-01"),
        ("torvald", "cast warding on Mark", "refused B-RIT-01"),
        ("torvald", "fortify temple in Home", "warned Rule it higher"),
        ("kari", "muster militia in Home", "refused B-R-35"),
        ("kari", "borrow 1 gb\nborrow 1 gb", "refused B-TURN-04"),
        ("referee", "loot for Kari", "refused Name some"),
        ("referee", "cede Far to Kari", "refused rules it already"),
        ("referee", "command Kari to wait", "refused no non-player regent"),
        ("referee", "command Nils to cede Far to Nils", "refused"),
    ],
)
def test_what_other_seats_may_order(seat, post, expected):
    assert_verdict(borderland(), seat, post, expected)


@pytest.mark.parametrize(
    ("post", "remark"),
    [
        ("build roads in Wood", "price 6 GB, paid at d6"),
        ("build roads in Wood", "at least 84 GB and 90 RP left; 4 free actions left"),
        ("build palace in Port", "price up to 30 GB"),
        ("build stone bridge from Port to Home", "price up to 5 GB"),
        ("fortify Home quickly", "price 10 GB, paid at 2d6"),
        ("fortify Home by 2", "price 24 GB"),
        ("fortify source in Home", "price 44 GB"),
        (
            "agitate in Mark +2 gb +3 rp",
            "DC 12, succeeds 3/5 (60%); 87 GB and 86 RP left; 2 actions",
        ),
        ("rule Wood +9 rp", "succeeds 100%; 87 GB and 78 RP"),
        ("contest law in Mark", "DC 11"),
        ("contest Mark", "DC 13"),
        ("contest temple of Kari in Home", "DC 8"),
        ("spy on troops in Mark", "DC 15"),
        ("create route from Home to Port", "DC 8"),
        ("create law in Far", "move the DC by 2"),
        ("grant 2 gb and 3 titles", "DC 15"),
        ("grant 11 gb", "DC 21, succeeds 0%"),
        ("move 2 infantry from Home to Port", "89 GB"),
        (WAR + "march all from Home to Deep", "16 MP, or 2 GB; 88 GB"),
        ("march Infantry 2 to Wood", "2 MP, or 1 GB; they march only if a declaration"),
        ("grant 90 gb\nmarch Infantry 2 to Wood", "halt if the gold runs out"),
        ("stance withdraw at 25%", "until 25% of the units are lost"),
        ("command battles", "commanded in person"),
        ("cast alchemy for 2 gb", "costs 1 GB and 8 RP; needs no check; 91 GB and 82 RP"),
        ("cast far sight on Far +1 rp", "costs 1 GB and 9 RP; DC 15, succeeds 17/20"),
        ("cast far sight on Deep check 15", "costs 1 GB and 5 RP; DC 15, succeeds 100%"),
        ("cast warding on Home and Wood", "DC 20 reaches 1 at 11/20 (55%); DC 23 reaches 2 at 2/5"),
        ("cast summon giants", "DC 30 brings Giants at 1/20"),
        ("cast raze on Home by 1 level", "costs 2 GB and 20 RP"),
        ("cast transport Militia 1 to Home", "costs 1 GB and 8 RP"),
        ("cast compel on Mark to agitate up", "costs 2 GB and 12 RP"),
        ("cast compel on Mark to agitate up", "then the forced action"),
        ("cast compel on 2 units of Torvald in Mark to invade Home", "costs 2 GB and 10 RP"),
        ("cast shield of 5 rp on Home\ncast alchemy for 1 gb in Home", "a shield will stop it"),
        ("cast honesty on Home\nagitate in Home", "fails while the ritual"),
        ("cast honesty on Home\nend alliance with Sigrid", "DC 15"),
    ],
)
def test_the_receipt_works_out_prices_and_odds(post, remark):
    """B-ACT-02 to 34, Table G and B-RIT-03 to 20. Astrid has 90 GB, 90 RP and Arcana +10."""
    assert remark in remarks(borderland(), "astrid", post)


@pytest.mark.parametrize(
    ("phase", "post", "left"),
    [
        (1, "wait", "at least 21 GB and 25 RP"),
        (2, "wait", "at least 21 GB and 20 RP"),
        (3, "wait", "15 GB and 20 RP"),
        (2, "wait\ntax Mark none\nwait", "at least 19 GB"),
    ],
)
def test_orders_filed_ahead_count_on_the_least_income_less_upkeep(phase, post, left):
    """Torvald gains 5 RP. Two P4 taxes bring 2 + 2 at least, and his temple 0. He owes 2 in wages,
    2 for walls and 1 for four estates. A loan of 2 falls due, and so does not one of next turn."""
    table = copied(borderland(phase))
    if phase < 3:
        table.edit({"realms.torvald.gb": 24})
        loans = [
            {"borrower": "torvald", "lender": None, "principal": 2, "owed": 2, "due": n}
            for n in (1, 2)
        ]
        table.edit({"loans": loans})
    assert left in remarks(table, "torvald", post)


def test_free_actions_and_months_that_are_past_cannot_be_filed():
    """B-R-09, B-TURN-01"""
    assert_verdict(borderland(5), "astrid", "convert 1 gb", "refused B-R-09")
    assert_verdict(borderland(7), "astrid", "wait\nwait", "refused none is left")
    assert_verdict(borderland(8), "astrid", "travel to Wood", "refused months are over")
