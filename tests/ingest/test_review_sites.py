"""Review sites, in invented look-alikes of their exports."""

from datetime import date

import pytest

from guestlens.ingest.notes import describe

EXTRANET = {
    "en": "Review date,Guest name,Reservation number,Review title,Positive review,Negative review,Review score,Staff,"
    "Cleanliness,Location,Facilities,Comfort,Value for money,Property reply",
    "de": "Bewertungsdatum,Name des Gastes,Buchungsnummer,Titel der Bewertung,Positive Bewertung,Negative Bewertung,"
    "Bewertungsergebnis,Personal,Sauberkeit,Lage,Ausstattung,Komfort,Preis-Leistungs-Verhältnis,Antwort der Unterkunft",
    "fr": "Date du commentaire,Nom du client,Numéro de réservation,Titre du commentaire,Commentaire positif,"
    "Commentaire négatif,Note des commentaires,Personnel,Propreté,Situation géographique,Équipements,Confort,"
    "Rapport qualité/prix,Réponse de l'établissement",
    "es": "Fecha del comentario,Nombre del cliente,Número de reserva,Título del comentario,Comentario positivo,"
    "Comentario negativo,Puntuación del comentario,Personal,Limpieza,Ubicación,Instalaciones y servicios,Confort,"
    "Relación calidad-precio,Respuesta del alojamiento",
    "it": "Data della recensione,Nome dell'ospite,Numero di prenotazione,Titolo della recensione,Recensione positiva,"
    "Recensione negativa,Punteggio della recensione,Staff,Pulizia,Posizione,Servizi,Comfort,Rapporto qualità-prezzo,"
    "Risposta della struttura",
    "nl": "Beoordelingsdatum,Naam gast,Reserveringsnummer,Titel beoordeling,Positieve beoordeling,"
    "Negatieve beoordeling,Beoordelingsscore,Personeel,Netheid,Locatie,Faciliteiten,Comfort,"
    "Prijs-kwaliteitverhouding,Reactie van accommodatie",
    "pt": "Data da avaliação,Nome do hóspede,Número da reserva,Título da avaliação,Avaliação positiva,"
    "Avaliação negativa,Nota da avaliação,Funcionários,Limpeza,Localização,Comodidades,Conforto,Custo-benefício,"
    "Resposta da acomodação",
    "fi": "Arvion päivämäärä,Asiakkaan nimi,Varausnumero,Otsikko,Myönteinen arvio,Kielteinen arvio,Arviopisteet,"
    "Henkilökunta,Siisteys,Sijainti,Palvelut,Mukavuus,Hinta-laatusuhde,Majoituspaikan vastaus",
}


@pytest.mark.parametrize(
    ("language", "more"), [("fi", ""), *((language, more) for language in list(EXTRANET)[:7] for more in ("", ",x"))]
)
def test_bookings_extranet_in_any_language(language, more, read):
    """With one more column, only the headers can tell. A month with no score above 5 is still on ten points."""
    rows = [
        "2024-01-05 10:11:12,Jo,4012345678,,Pool,Lift,5,5,2.5,5,5,5,5,Sorry",
        "2024-01-06 09:00:00,Al,4012345999,,,,4,,,,,,,",
    ]
    forms = read("\n".join(line + more for line in [EXTRANET[language], *rows])).forms
    columns = "export_id", "date", "guest_key", "liked", "disliked", "rating", "scale_high", "source", "replied"
    assert forms.select(columns).row(0) == (
        "4012345678",
        date(2024, 1, 5),
        "jo",
        "Pool",
        "Lift",
        5,
        10,
        "Booking.com",
        True,
    )
    names = ["cleanliness", "comfort", "facilities", "location", "staff", "value_for_money"]
    assert forms["criteria"][0].to_list() == [{"name": n, "value": 1.25 if n == names[0] else 2.5} for n in names]
    assert not forms["replied"][1]


@pytest.mark.parametrize(
    ("cell", "day", "precision"),
    [
        ("3 weeks ago", date(2024, 2, 22), "week"),
        ("Edited a year ago", date(2023, 3, 14), "year"),
        ("2 months ago on Google", date(2024, 1, 14), "month"),
        ("yesterday", date(2024, 3, 13), "day"),
        ("vor einem Monat", date(2024, 2, 14), "month"),
        ("il y a 2 ans", date(2022, 3, 14), "year"),
        ("un mese fa", date(2024, 2, 14), "month"),
        ("een maand geleden", date(2024, 2, 14), "month"),
        ("April 2023", date(2023, 4, 1), "month"),
        ("18 April 2023", date(2023, 4, 18), "day"),
    ],
)
def test_relative_dates_count_from_the_scrape_and_a_date_keeps_its_precision(cell, day, precision, read):
    row = {"rating": 4, "date": cell}
    for reading in (
        read([row | {"scraped_at": "2024-03-14"}]),
        read([row], "a 2024-03-14.csv"),
        read([row], scraped="2024-03-14"),
    ):
        assert reading.forms.select("date", "date_precision").rows() == [(day, precision)]


@pytest.mark.parametrize(("cell", "note"), [("3 weeks ago", "--scraped"), ("2092-03-14", "in the future")])
def test_a_date_that_cant_be_placed_leaves_the_review_undated(cell, note, read):
    reading = read([{"rating": 4, "date": cell}])
    assert reading.forms["date"].to_list() == [None]
    assert note in describe(reading.forms, reading.rejected)[0]


def test_two_columns_with_the_same_instants_are_one_date(read):
    rows = [{"review_rating": 4, "review_timestamp": 1_704_189_600, "review_datetime_utc": "01/02/2024 10:00:00"}]
    assert read(rows).forms["date"].to_list() == [date(2024, 1, 2)]


def test_what_reviews_are_filtered_by_is_kept_and_nothing_personal(read):
    rows = [
        {
            "rating": 4,
            "platform": "www.booking.com",
            "Room type": "Twin",
            "owner_response": ["Dear Jo, thank you", ""][n % 2],
            "Rate plan": ["Flexible", "Advance Saver"][n % 2],
            "Pillow": ["soft", "firm"][n % 2],
            "Served by": ["Ana", "Bo"][n % 2],
            "Duty": ["Ana Quorn", "Bo Zed"][n % 2],
            "Gender": "fm"[n % 2],
            "Reach": [f"{each}@example.org" for each in "ab"][n % 2],
        }
        for n in range(12)
    ]
    first = read(rows).forms.row(0, named=True)
    assert (first["source"], first["room_type"], first["replied"]) == ("Booking.com", "Twin", True)
    assert first["categories"] == [{"name": "pillow", "value": "soft"}, {"name": "rate_plan", "value": "Flexible"}]


def test_one_day_beside_relative_dates_is_the_scrapes(read):
    rows = [{"rating": 4, "review_date": ago, "date": "2024-03-14"} for ago in ("a week ago", "a year ago")]
    assert read(rows).forms["date"].to_list() == [date(2024, 3, 7), date(2023, 3, 14)]


@pytest.mark.parametrize(
    "header", ["Note globale,Note propreté,Avis", "Ocena,Czystość,Opinia", "総合評価,清潔さ,口コミ"]
)
def test_a_rating_under_a_foreign_header(header, read):
    assert read(f"{header}\n5,4,Ok\n2,5,Hm\n").forms.select("rating", "text").rows() == [(5, "Ok"), (2, "Hm")]


def test_bookings_extranet_with_other_words_and_one_more_column(read):
    header = "Hotel,Numero di prenotazione,Aspetti positivi,Aspetti negativi,Punteggio,Staff,Pulizia,Posizione,Servizi"
    forms = read(f"{header},Comfort,La tua risposta\nAlder,4012345678,Vista,Rumore,4,5,5,5,5,5,Grazie\n").forms
    found = forms.select("export_id", "liked", "disliked", "scale_high", "replied")
    assert found.rows() == [("4012345678", "Vista", "Rumore", 10, True)]
