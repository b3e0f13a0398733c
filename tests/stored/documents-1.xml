<?xml version="1.0" encoding="UTF-8"?>
<nomen version="1">
<document id="v1.txt" xml:lang="sv">Juristen <ENAMEX TYPE="PRS" SBT="HUM" METHOD="grammar" RULE="person.occupation">Ylva Vrenkhed</ENAMEX> sa att <ENAMEX TYPE="LOC" SBT="PPL" METHOD="revision" RULE="revision.acting_place" ROLE="ORG">Litauen</ENAMEX> vägrar betala <NUMEX TYPE="MSR" SBT="PRC" METHOD="grammar" RULE="measure.percent">20 procent</NUMEX> <TIMEX TYPE="TME" SBT="DAT" METHOD="grammar" RULE="time.relative">i går</TIMEX>.&#13;
<char code="12"> </char>Skutan <ENAMEX TYPE="OBJ" SBT="VHW" METHOD="grammar" RULE="object.vessel_noun">Vindbrud</ENAMEX> &amp; &lt;co&gt; sjönk.</document>
</nomen>
